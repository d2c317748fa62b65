"""Finding a spot of a given kind: a line that fits it, on a board where the solve really plays that line."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod

import numpy as np
from numpy.random import Generator

from engine.blueprint.file import Blueprint
from engine.bot.belief import advise
from engine.cards.deck import DECK_SIZE
from engine.drills.kinds import (
    KINDS,
    POT_TYPES,
    PUSH_FOLD,
    PUSH_FOLD_DEPTHS,
    SEATS,
    TEXTURES,
    USUAL_DEPTH,
    Topic,
)
from engine.drills.lesson import Lesson, solve_lesson
from engine.drills.spots import SOLVES, DrillSpot
from engine.errors import InputError
from engine.game.rules import (
    BIG_BLIND,
    BUTTON,
    CALL,
    PREFLOP,
    Betting,
    all_in_to,
    apply,
    min_raise_to,
    pot_after_call,
    start_hand,
    to_call,
)
from engine.game.view import Public

# A line is a letter for each action: c checks or calls, and r bets or raises.
# These are whole streets, with rough shares of play. The solve has the last word.
_PREFLOPS = {"rc": 0.58, "rrc": 0.22, "cc": 0.1, "crc": 0.06, "rrrc": 0.04}
_STREETS = {"cc": 0.4, "crc": 0.4, "rc": 0.3, "crrc": 0.05, "rrc": 0.02}
_UNFINISHED = dict.fromkeys(("", "c", "r", "cr", "rr", "crr", "rrr"), 1.0)
_DONK = 0.05  # how much rarer a line is for each bet into the last street's aggressor
_DONK_CHANCE = 0.25  # the same for a decision whether to, which is nearly always a check
_RAREST = 0.03  # of a range; a line with a rarer action is given up
_LEAST_PRICE = 0.1  # the last chips of a stack are no decision
_TRIES = 12
_NEVER_SHORT = 10**9  # chips


def lines_of(topic: Topic) -> dict[str, float]:
    """Every line that leads to the topic, with its weight. Raises InputError if there is none."""
    kind = KINDS[topic.kind]
    if kind.street == PREFLOP and (topic.pot or topic.texture):
        raise InputError("a drill before the flop has no pot type or flop to choose")
    lines = {
        line: weight
        for line, weight, raises, betting in _lines_to(kind.street)
        if kind.fits(betting)
        and SEATS.get(topic.seat, betting.actor) == betting.actor
        and topic.pot in ("", POT_TYPES[min(raises, len(POT_TYPES) - 1)])
    }
    if not lines:
        where = [f"for the {topic.seat.replace('-', ' ')}"] * bool(topic.seat)
        where += [f"in a {topic.pot} pot"] * bool(topic.pot)
        raise InputError(f"“{kind.name}” never comes up {' '.join(where)}")
    return lines


@cache
def _lines_to(street: int) -> list[tuple[str, float, int, Betting]]:
    """Each with its weight, its raises before the flop, and where it leads."""
    found = []
    earlier = [_PREFLOPS, _STREETS, _STREETS][:street]
    for parts in product(*(table.items() for table in (*earlier, _UNFINISHED))):
        line, weight = "".join(letters for letters, _ in parts), prod(share for _, share in parts)
        *moments, betting = _sketch(line)
        weight *= _DONK ** sum(map(_is_donk, moments, line))
        weight *= _DONK_CHANCE if _is_donk(betting, "r") else 1
        if street == PREFLOP or betting.raises < 3:
            found.append((line, weight, parts[0][0].count("r"), betting))
    return found


def _sketch(line: str) -> list[Betting]:
    """The moment before each action and after the last, with stacks that never run out."""
    moments = [start_hand((_NEVER_SHORT, _NEVER_SHORT))]
    for letter in line:
        moments.append(apply(moments[-1], min_raise_to(moments[-1]) if letter == "r" else CALL))
    return moments


def _is_donk(betting: Betting, letter: str) -> bool:
    return letter == "r" and not betting.moves and betting.previous_aggressor == BUTTON


def find_spot(topic: Topic, blueprint: Blueprint, seed: int) -> DrillSpot:
    """Raises InputError if play hardly ever comes there, as when the stacks are too short for it."""
    lines, dice = lines_of(topic), np.random.default_rng(seed)
    weights = np.array(list(lines.values()))
    for line in dice.choice(list(lines), _TRIES, p=weights / weights.sum()):
        if topic.kind == PUSH_FOLD:
            stack = (topic.depth or int(dice.choice(PUSH_FOLD_DEPTHS))) * BIG_BLIND
            start = DrillSpot(Public((stack, stack)), "push-fold")
        else:
            start = DrillSpot(Public(((topic.depth or USUAL_DEPTH) * BIG_BLIND,) * 2))
        board = next(board for board in _boards(dice) if _has_texture(board, topic.texture))
        if spot := _follow(start, line, board, blueprint, dice):
            return spot
    raise InputError("Bluffr's play hardly ever comes to such a spot: try another depth, seat or pot type")


def find_lesson(topic: Topic, blueprint: Blueprint, seed: int) -> Lesson:
    return solve_lesson(find_spot(topic, blueprint, seed), blueprint)


def _boards(dice: Generator) -> Iterator[tuple[int, ...]]:
    while True:
        cards = dice.choice(DECK_SIZE, 5, replace=False).tolist()
        yield (*sorted(cards[:3], reverse=True), *cards[3:])


def _has_texture(board: tuple[int, ...], texture: str) -> bool:
    return not texture or TEXTURES[texture](board[:3])


def _follow(
    spot: DrillSpot, line: str, board: tuple[int, ...], blueprint: Blueprint, dice: Generator
) -> DrillSpot | None:
    """Each size is drawn by how much of the range uses it. Only the last action may be all-in."""
    hero = _sketch(line)[-1].actor
    for left, letter in zip(reversed(range(len(line))), line, strict=True):
        betting = spot.public.betting
        mix, solved = advise(spot.belief(blueprint, hero), SOLVES)
        weights, actions = solved.ranges[betting.actor], np.array(mix.actions)
        shares = (mix.probabilities @ weights).astype(np.float64) / weights.sum()
        shares *= actions > CALL if letter == "r" else actions == CALL
        shares *= (shares >= _RAREST) & ((actions < all_in_to(betting)) | (not left))
        if not shares.any():
            return None
        spot = spot.after(int(dice.choice(actions, p=shares / shares.sum())), board)
    betting = spot.public.betting
    return None if 0 < to_call(betting) < _LEAST_PRICE * pot_after_call(betting) else spot
