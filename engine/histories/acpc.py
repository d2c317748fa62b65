"""The Annual Computer Poker Competition's text: betting strings, cards and log lines.

A raise is written as the player's total for the whole hand, where the rules count one street.
"""

import re
from collections.abc import Iterable, Sequence

from engine.cards.deck import format_cards, parse_cards
from engine.errors import InputError
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    BUTTON,
    CALL,
    FOLD,
    NOBODY,
    RIVER,
    SMALL_BLIND,
    Betting,
    BySeat,
    apply,
    is_over,
    start_hand,
)
from engine.game.view import Public
from engine.game.words import why_illegal
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Event, WrittenHand, WrittenSeat
from engine.histories.money import ONE, format_money, to_money
from engine.histories.record import Hole, Holes, Origin, strength
from engine.histories.referee import clean_label, require_heads_up

STACK = 200 * BIG_BLIND

_TOKEN = re.compile(r"r\d{1,12}|.", re.ASCII | re.DOTALL)
_RAISE = re.compile(r"r(\d{1,12})", re.ASCII)
_ALL_IN_EARLY = re.compile(r"r\d+c/+$")


def read_betting(text: str, stacks: BySeat) -> tuple[int, ...]:
    """The actions of a betting string, which need not be finished.

    >>> read_betting("r200c/cr400", (20000, 20000))
    (200, 0, 0, 200)
    """
    betting, slashes = start_hand(stacks), 0
    actions = []
    for token in _TOKEN.findall(text):
        if token == "/" and slashes < _streets_dealt(betting):
            slashes += 1
            continue
        if token == "/" or (slashes != betting.street and not is_over(betting)):
            raise InputError(f"a street ends in the wrong place in {text[:60]!r}")
        action = _read_action(betting, token)
        if reason := why_illegal(betting, action):
            raise InputError(f"{token!r} breaks the rules: {reason}")
        actions.append(action)
        betting = apply(betting, action)
    return tuple(actions)


def _read_action(betting: Betting, token: str) -> int:
    if token in ("f", "c"):
        return FOLD if token == "f" else CALL
    if token == "r":
        raise InputError("not no-limit: a raise has no size")
    if not token.startswith("r"):
        raise InputError(f"{token!r} is not an action")
    return max(int(token[1:]) - _spent_on_earlier_streets(betting), 1)


def _spent_on_earlier_streets(betting: Betting) -> int:
    return betting.spent[0] - betting.bets[0]


def _streets_dealt(betting: Betting) -> int:
    return RIVER if is_over(betting) and betting.folder == NOBODY else betting.street


def write_action(betting: Betting, action: int) -> str:
    if action > CALL:
        return f"r{action + _spent_on_earlier_streets(betting)}"
    return "f" if action == FOLD else "c"


def write_betting(stacks: BySeat, actions: Iterable[int]) -> str:
    betting, text = start_hand(stacks), ""
    for action in actions:
        after = apply(betting, action)
        text += write_action(betting, action) + "/" * (_streets_dealt(after) - betting.street)
        betting = after
    return text


def read_cards(text: str) -> tuple[Holes, tuple[int, ...]]:
    """Both holes, None where unseen, and the board."""
    private, _, board = text.partition("/")
    seats = private.split("|")
    require_heads_up(len(seats))
    return (_read_hole(seats[0]), _read_hole(seats[1])), parse_cards(board.replace("/", ""))


def _read_hole(text: str) -> Hole | None:
    cards = parse_cards(text)
    if len(cards) not in (0, 2):
        raise InputError(f"not hold'em: a player holds {format_cards(cards)}")
    return (cards[0], cards[1]) if cards else None


def write_cards(holes: Sequence[Sequence[int] | None], board: Sequence[int]) -> str:
    streets = filter(None, (board[:3], board[3:4], board[4:]))
    return "/".join(["|".join(format_cards(hole or ()) for hole in holes), *map(format_cards, streets)])


def log_line(
    number: int,
    public: Public,
    holes: Sequence[Sequence[int] | None],
    nets: Sequence[float],
    names: Sequence[str],
) -> str:
    """A finished hand as the dealer logs it."""
    betting, cards = write_betting(public.stacks, public.actions), write_cards(holes, public.board)
    result = "|".join(format_money(round(net * ONE)) for net in nets)
    players = "|".join(re.sub(r"[\s:|#]", "_", name) for name in names)
    return f"STATE:{number}:{betting}:{cards}:{result}:{players}"


def _read_hand(block: HandText) -> WrittenHand:
    fields = block.text.partition("\n")[0].partition(" #")[0].split(":", 5)
    if len(fields) < 6 or "|" not in fields[5].rstrip("|"):
        raise InputError("cut off: a log line has a number, betting, cards, a result and names")
    _, number, betting, cards, result, players = fields
    holes, board = read_cards(cards)
    names, nets = players.partition("#")[0].split("|"), result.split("|")
    require_heads_up(len(names))
    require_heads_up(len(nets))

    stack = _stack_of(betting)
    public = Public((stack, stack), board, read_betting(betting, (stack, stack)))
    first, second = ((-1 if net[:1] == "-" else 1) * to_money(net.removeprefix("-")) for net in nets)
    if first + second:
        raise InputError("the stated result is wrong: the two amounts do not cancel")
    events = [Event("small blind", "1", SMALL_BLIND * ONE), Event("big blind", "0", BIG_BLIND * ONE)]
    events += [Event("show", str(seat), cards=hole or ()) for seat, hole in enumerate(holes)]
    events += [*_play(public), Event("net", "0", first), Event("net", "1", second)]
    ending = public.betting
    if holes[0] and holes[1] and len(board) == 5 and ending.folder == NOBODY and ending.street < RIVER:
        # An all-in that is scored by its expectation is one that both players cashed out of.
        lead = strength(holes[0], board) - strength(holes[1], board)
        if abs(first) < stack * ONE and (gain := first - ((lead > 0) - (lead < 0)) * stack * ONE):
            events += [Event("credit", "0", gain), Event("debit", "1", gain)]
    seats = [WrittenSeat(seat, str(seat), stack * ONE, True, name) for seat, name in enumerate(names)]
    blinds = SMALL_BLIND * ONE, BIG_BLIND * ONE
    return WrittenHand(
        Origin(number=clean_label(number)), seats, BUTTON, events, blinds, raked_like_a_site=False
    )


def _play(public: Public) -> list[Event]:
    events, dealt = [], 0
    for before, action in public.steps:
        if cards := public.board[dealt : BOARD_SIZES[before.street]]:
            events.append(Event("board", cards=cards))
            dealt += len(cards)
        if action > CALL:
            events.append(Event("raise to", str(before.actor), action * ONE))
        else:
            events.append(Event("fold" if action == FOLD else "call", str(before.actor)))
    return [*events, Event("board", cards=rest)] if (rest := public.board[dealt:]) else events


def _stack_of(betting: str) -> int:
    """A log does not state the stacks, but an all-in before the river gives them away."""
    most = max(map(int, _RAISE.findall(betting)), default=0)
    return most if betting.endswith("/") and _ALL_IN_EARLY.search(betting) else max(most, STACK)


FORMAT = HandFormat("STATE", re.compile(r"STATE(?<![^\n]STATE):\d"), _read_hand, end=re.compile(r"\n"))
