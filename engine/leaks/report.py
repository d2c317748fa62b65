"""How Bluffr would beat one player: their costliest leaks, each with its price and its counter."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from engine.blueprint.file import Blueprint
from engine.bot.answer import range_grid
from engine.cards.deck import format_cards
from engine.drills.kinds import KINDS
from engine.game.options import in_big_blinds, option_name
from engine.game.rules import BIG_BLIND, STREET_NAMES
from engine.game.view import Public
from engine.leaks.counters import CounterMove
from engine.leaks.habits import Habit, SpotTurns, habit_in, telling_turns, turns_by_spot
from engine.leaks.pricing import Price, price_habits
from engine.leaks.words import spot_title, tell_counter, tell_habit
from engine.modelling.choices import SPOTS
from engine.modelling.evidence import SeenHand
from engine.modelling.fitting import fit_player
from engine.modelling.player import PlayerModel
from engine.search.study import StoppedError
from engine.solver.forest import live_pot

HANDS_NEEDED = 200
LEAKS_SHOWN = 5

# By street, a share of the pots played in a spot. Sound strategies differ, and the model reads the difference
# as mistakes; nor are the leaves exact. The margin includes this much.
MODEL_ERRORS = (0.02, 0.03, 0.03, 0.03)
_LEAST_PRICE = 1.0  # bb/100
_MOST_PRICED = 8
_EXAMPLES = 4
_FITTING_SHARE = 0.1  # of the work


class Findings(NamedTuple):
    report: dict[str, Any]  # as docs/leaks.md describes it
    model: PlayerModel | None
    counters: list[CounterMove]  # by leak


def find_leaks(
    blueprint: Blueprint,
    hands: Sequence[SeenHand],
    own: bool = True,
    seed: int = 0,
    watch: Callable[[float], bool] = lambda _: True,
) -> Findings:
    """`own` words it for the player, and else for their opponent. `watch` hears the share that is done."""

    def report(share: float) -> None:
        if not watch(_FITTING_SHARE + (1 - _FITTING_SHARE) * share):
            raise StoppedError

    needed = max(HANDS_NEEDED - len(hands), 0)
    summary: dict[str, Any] = {"hands": len(hands), "more_hands_needed": needed, "leaks": [], "spots": []}
    if needed or not any(hand.turns for hand in hands):
        return Findings(summary, None, [])
    fit = fit_player(blueprint, hands)
    report(0)
    turns = turns_by_spot(fit)
    habits = [
        found
        for spot, own_turns in enumerate(turns)
        if (found := habit_in(spot, own_turns, fit.evidence.has_cards))
    ]
    pots = {habit: _pots_at(hands, turns[habit.spot]) for habit in habits}
    # A response's gain grows about as the square of the gap.
    habits.sort(key=lambda habit: -pots[habit] * habit.surprise**2 / len(turns[habit.spot].hands))
    leaks = []
    prices = price_habits(blueprint, fit, hands, turns, habits[:_MOST_PRICED], seed, report)
    for habit, price in prices.items():
        margin = math.hypot(price.margin, MODEL_ERRORS[KINDS[SPOTS[habit.spot]].street] * pots[habit])
        if price.mean > max(margin, _LEAST_PRICE):
            leaks.append((habit, price._replace(margin=margin)))
    leaks = sorted(leaks, key=lambda leak: -leak[1].mean)[:LEAKS_SHOWN]
    summary["leaks"] = [_describe(habit, price, hands, turns[habit.spot], own) for habit, price in leaks]
    summary["spots"] = [_frequencies(spot, one) for spot, one in enumerate(turns) if len(one.hands)]
    return Findings(summary, fit.model, [price.counter for _, price in leaks])


def _pots_at(hands: Sequence[SeenHand], turns: SpotTurns) -> float:
    """Chips a hand."""
    moments = (
        hands[hand].public.steps[place].before
        for hand, place in zip(turns.hands.tolist(), turns.places.tolist(), strict=True)
    )
    return sum(map(live_pot, moments)) / len(hands)


def _describe(
    habit: Habit, price: Price, hands: Sequence[SeenHand], turns: SpotTurns, own: bool
) -> dict[str, Any]:
    counter, telling = price.counter, telling_turns(habit, turns)
    telling.sort(key=lambda turn: not hands[int(turns.hands[turn])].hole)
    whole, at = counter.example_range, counter.example
    return {
        "street": STREET_NAMES[KINDS[SPOTS[habit.spot]].street],
        "spot": SPOTS[habit.spot],
        "title": spot_title(habit.spot),
        "description": f"{tell_habit(habit, own)} {tell_counter(counter)}",
        "bb_per_100": price.mean,
        "margin": price.margin,
        "chances": habit.chances,
        "counter": _moment(at)
        | {"options": list(map(asdict, whole.options)), "grid": range_grid(whole, at.board_mask)},
        "examples": [
            _example(hands[int(turns.hands[turn])], int(turns.places[turn])) for turn in telling[:_EXAMPLES]
        ],
    }


def _moment(public: Public) -> dict[str, Any]:
    return {
        "stack": min(public.stacks) / BIG_BLIND,
        "board": format_cards(public.board),
        "actions": [option_name(*step, in_big_blinds) for step in public.steps],
    }


def _example(hand: SeenHand, place: int) -> dict[str, Any]:
    played = option_name(*hand.public.steps[place], in_big_blinds)
    cards = format_cards(sorted(hand.hole, reverse=True))
    moment = _moment(at := hand.public.rewind(place))
    before = moment["actions"][place - at.betting.moves :]
    return {"hand": hand.label, "cards": cards, "played": played, "street_actions": before} | moment


def _frequencies(spot: int, turns: SpotTurns) -> dict[str, Any]:
    return {
        "spot": SPOTS[spot],
        "title": spot_title(spot),
        "chances": len(turns.moves),
        "moves": {
            name: {"played": float((turns.moves == move).mean()), "usual": float(turns.usual[:, move].mean())}
            for move, name in enumerate(("fold", "call", "raise"))
        },
    }
