"""A habit and its counter as a player would say them."""

from typing import NamedTuple

from engine.game.rules import BUTTON
from engine.leaks.counters import CounterMove
from engine.leaks.habits import ANY_HAND, BANDS, Habit
from engine.modelling.choices import SPOTS


class _Phrases(NamedTuple):
    title: str
    share_of: str
    call: str = "call"
    bet: str = "raise"


def _after_the_flop(street: str, before: str) -> dict[str, _Phrases]:
    name = street.capitalize()
    return {
        f"{street}-barrel": _Phrases(
            f"{name} barrels", f"{street}s after betting the {before}", "check", "bet"
        ),
        f"{street}-lead": _Phrases(
            f"{name} probes and stabs", f"{street}s without the initiative", "check", "bet"
        ),
        f"{street}-vs-bet": _Phrases(f"Facing a {street} bet", f"the time against a {street} bet"),
        f"{street}-vs-raise": _Phrases(
            f"Facing a {street} raise", f"the time against a {street} raise", bet="re-raise"
        ),
    }


_PHRASES = {
    "open": _Phrases("First in on the button", "buttons", "limp"),
    "vs-open": _Phrases("Blind defence", "big blinds against a raise", bet="3-bet"),
    "vs-3-bet": _Phrases("Facing a 3-bet", "the time against a 3-bet", bet="4-bet"),
    "vs-4-bet": _Phrases("Facing a 4-bet", "the time against a 4-bet or a limp-raise", bet="re-raise"),
    "vs-limp": _Phrases("Facing a limp", "big blinds against a limp", "check"),
    "vs-limp-raise": _Phrases("A raised limp", "the time when a limp is raised", bet="re-raise"),
    **_after_the_flop("flop", ""),
    "flop-barrel": _Phrases("C-bets", "flops as the preflop raiser", "check", "c-bet"),
    "vs-c-bet": _Phrases("Facing a c-bet", "the time against a c-bet"),
    "flop-lead": _Phrases("Flop donks and stabs", "flops without the initiative", "check", "bet"),
    "flop-vs-bet": _Phrases("Facing a donk or a stab", "the time against a flop donk or stab"),
    **_after_the_flop("turn", "flop"),
    **_after_the_flop("river", "turn"),
}


def spot_title(spot: int) -> str:
    return _PHRASES[SPOTS[spot]].title


def tell_habit(habit: Habit, own: bool) -> str:
    """`own` speaks to the player, and otherwise about them."""
    doing = _doing(habit.spot, habit.move, habit.rate)
    usual = f"where I {_verb(habit.spot, habit.move)} {habit.usual:.0%}"
    return _sentence(habit.band, f"{'you' if own else 'they'} {doing}, {usual}")


def tell_counter(counter: CounterMove) -> str:
    if not counter.matters:
        return "I would hardly need to change my play to profit."
    rises = counter.rate > counter.usual
    change = f"{'up' if rises else 'down'} from {counter.usual:.0%}"
    if counter.chiefly != ANY_HAND:
        change += f", {'adding' if rises else 'dropping'} mostly {BANDS[counter.chiefly]} hands"
    doing = _doing(counter.spot, counter.move, counter.rate)
    in_position = counter.example.betting.actor == BUTTON
    doing = doing.replace("without the initiative", "when checked to" if in_position else "when first to act")
    return _sentence(counter.band, f"I would {doing}, {change}")


def _verb(spot: int, move: int) -> str:
    phrases = _PHRASES[SPOTS[spot]]
    return ("fold", phrases.call, phrases.bet)[move]


def _doing(spot: int, move: int, rate: float) -> str:
    return f"{_verb(spot, move)} {rate:.0%} of {_PHRASES[SPOTS[spot]].share_of}"


def _sentence(band: int, clause: str) -> str:
    text = clause if band == ANY_HAND else f"with {BANDS[band]} hands, {clause}"
    return f"{text[0].upper()}{text[1:]}."
