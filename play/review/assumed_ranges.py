"""The ranges that a hand from a bigger table is graded from, by position and action.

They are model-written sketches of regulars' play at about 100 big blinds, and not the output of a solver.
"""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from engine.cards.range_text import parse_range
from engine.game.mix import Ranges
from engine.histories.big_table import BigTable
from play.review.models import EditedRange, Entry

_EARLY, _HIJACK, _CUTOFF, _BUTTON = "early", "hijack", "cutoff", "button"
_SMALL, _BIG = "small_blind", "big_blind"
_FRONT, _BACK = (_EARLY, _HIJACK), (_CUTOFF, _BUTTON, _SMALL, _BIG)
_ALL = _FRONT + _BACK


class AssumedRange(NamedTuple):
    name: str
    action: str
    positions: Collection[str]
    text: str
    openers: Collection[str] = _ALL


# The first that fits is taken. An action's last range fits every position.
ASSUMED_RANGES = {
    "early-open": AssumedRange(
        "Early position opens",
        "open",
        [_EARLY],
        "55+, 44-22:0.25, A3s+, A2s:0.5, K9s+, K8s:0.5, Q9s+, JTs, J9s:0.5, T9s, 98s-65s:0.25, ATo+, "
        "KJo+, QJo:0.5",
    ),
    "hijack-open": AssumedRange(
        "Hijack opens",
        "open",
        [_HIJACK],
        "44+, 33-22:0.5, A2s+, K6s+, Q9s+, J9s+, T9s, T8s:0.5, 98s-54s:0.5, ATo+, A9o:0.5, KTo+, QJo, "
        "QTo:0.5",
    ),
    "cutoff-open": AssumedRange(
        "Cutoff opens",
        "open",
        [_CUTOFF],
        "22+, A2s+, K3s+, Q6s+, J8s+, T8s+, 97s+, 87s-54s, A8o+, A5o, KTo+, QTo+, JTo",
    ),
    "button-open": AssumedRange(
        "Button opens",
        "open",
        [_BUTTON],
        "22+, A2s+, K2s+, Q2s+, J5s+, T6s+, 96s+, 86s+, 75s+, 65s, 54s, A3o+, K8o+, Q9o+, J9o+, T8o+, 98o",
    ),
    "small-blind-open": AssumedRange(
        "Small blind opens",
        "open",
        [_SMALL],
        "22+, A2s+, K2s+, Q2s+, J4s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A3o+, K8o+, Q9o+, J9o+, T9o, "
        "98o:0.5",
    ),
    "big-blind-open": AssumedRange(
        "Big blind raises a limp",
        "open",
        _ALL,
        "66+, A7s+, A5s-A4s, K9s+, Q9s+, J9s+, T9s-65s:0.5, A9o+, KTo+, QJo, K5o-K2o:0.25, Q6o-Q4o:0.25",
    ),
    "small-blind-limp": AssumedRange(
        "Small blind completes",
        "limp",
        [_SMALL],
        "any:0.25, 72o:0, 82o:0, 92o:0, 62o:0, 32o:0, 66-22, A7s-A2s:0.5, K8s-K2s, Q8s-Q2s, J8s-J2s, "
        "T8s-T4s, "
        "98s-43s, 97s-53s, 96s-63s, A8o-A2o, K9o-K4o, Q9o-Q6o, J9o-J7o, T9o-65o, T8o-86o",
    ),
    "limp": AssumedRange(
        "Any other seat limps",
        "limp",
        _ALL,
        "99+:0.1, ATs+:0.1, AJo+:0.1, 88-22, A9s-A2s, KJs-K2s, QJs-Q6s, JTs-J7s, T9s-54s, T8s-64s, "
        "ATo-A2o:0.5, KQo-K9o, QJo-Q9o, JTo-87o:0.5",
    ),
    "check": AssumedRange(
        "Big blind checks",
        "check",
        _ALL,
        "any, 88+:0.05, 77-66:0.5, ATs+:0.05, A9s-A7s:0.5, KTs+:0.25, QJs:0.25, AJo+:0.05, ATo:0.5, "
        "KJo+:0.25",
    ),
    "limp-call": AssumedRange(
        "Limps, then calls a raise",
        "limp-call",
        _ALL,
        "JJ-99:0.25, 88-22, AQs-ATs:0.25, A9s-A2s, KQs-K5s, QJs-Q8s, JTs-54s, J9s-75s, AQo-A7o:0.5, "
        "KQo-KTo, QJo-QTo, JTo, T9o:0.5",
    ),
    "big-blind-call-early": AssumedRange(
        "Big blind calls an early or hijack open",
        "call",
        [_BIG],
        "JJ:0.5, TT-22, AQs:0.5, AJs-A2s, KQs:0.5, KJs-K2s, Q5s+, J7s+, T7s+, 96s+, 85s+, 74s+, 64s+, "
        "53s+, 43s, "
        "AKo:0.25, AQo-ATo, A9o:0.5, KTo+, QTo+, JTo",
        _FRONT,
    ),
    "big-blind-call-small-blind": AssumedRange(
        "Big blind calls the small blind's open",
        "call",
        [_BIG],
        "99:0.5, 88-22, A9s-A2s, KTs-K2s, Q2s+, J2s+, T2s+, 94s+, 84s+, 73s+, 63s+, 52s+, 42s+, 32s, "
        "AJo:0.5, ATo-A2o, KQo:0.5, KJo-K6o, Q8o+, J8o+, T8o+, 98o-65o",
        [_SMALL],
    ),
    "big-blind-call-late": AssumedRange(
        "Big blind calls a cutoff or button open",
        "call",
        [_BIG],
        "99:0.5, 88-22, ATs:0.5, A9s-A2s, KJs:0.5, KTs-K2s, Q2s+, J4s+, T6s+, 95s+, 85s+, 74s+, 63s+, "
        "53s+, 43s, "
        "AJo:0.5, ATo-A4o, KQo:0.5, KJo-K8o, Q9o+, J9o+, T8o+, 98o, 87o-65o:0.5",
    ),
    "small-blind-call": AssumedRange(
        "Small blind calls an open",
        "call",
        [_SMALL],
        "JJ-TT:0.25, 99-55, 44-22:0.5, AQs:0.25, AJs-A8s, A5s:0.5, KQs:0.5, KJs-KTs, QTs+, JTs-98s, "
        "87s-76s:0.5, "
        "AQo-AJo:0.5, KQo:0.5",
    ),
    "button-call": AssumedRange(
        "Button calls an open",
        "call",
        [_BUTTON],
        "QQ:0.1, JJ-TT:0.5, 99-22, AQs:0.5, AJs-A8s, A7s-A3s:0.5, KQs:0.5, KJs-KTs, K9s:0.5, QTs+, JTs-98s, "
        "J9s-T8s:0.5, 87s-54s:0.5, AQo-AJo:0.5, KQo:0.5",
    ),
    "call": AssumedRange(
        "Any other seat calls an open",
        "call",
        _ALL,
        "QQ:0.25, JJ-TT:0.5, 99-55, 44-22:0.5, AQs:0.5, AJs-ATs, A5s:0.5, KQs:0.5, KJs-KTs, QJs-T9s, "
        "QTs:0.5, "
        "98s-65s:0.5, AKo:0.1, AQo:0.5",
    ),
    "blind-3-bet-early": AssumedRange(
        "A blind 3-bets an early or hijack open",
        "3-bet",
        [_SMALL, _BIG],
        "QQ+, JJ-TT:0.5, 99:0.25, AQs+, AJs-ATs:0.5, A5s-A4s:0.5, KQs, KJs-KTs:0.5, QJs:0.5, "
        "76s-54s:0.25, AKo, AQo:0.25",
        _FRONT,
    ),
    "small-blind-3-bet-late": AssumedRange(
        "Small blind 3-bets a late open",
        "3-bet",
        [_SMALL],
        "77+, 66-55:0.5, A8s+, A7s:0.5, A5s-A4s, K9s+, QTs+, Q9s:0.5, JTs, J9s:0.5, T9s, AJo+, ATo:0.5, "
        "KQo, KJo:0.5",
    ),
    "big-blind-3-bet-late": AssumedRange(
        "Big blind 3-bets a late open",
        "3-bet",
        [_BIG],
        "TT+, 99-88:0.5, AJs+, ATs:0.5, A5s-A4s, KQs, KJs-K9s:0.5, QJs-Q9s:0.5, JTs-54s:0.5, J9s-T8s:0.5, "
        "AQo+, AJo:0.5, A5o:0.25, KQo:0.5, KJo-KTo:0.25",
    ),
    "3-bet-early": AssumedRange(
        "Any other seat 3-bets an early or hijack open",
        "3-bet",
        _ALL,
        "QQ+, JJ-TT:0.75, 99-88:0.25, AJs+, ATs:0.5, A5s-A4s, KQs, KJs-KTs:0.5, QJs:0.25, 65s:0.25, AKo, "
        "AQo:0.5, KQo:0.25",
        _FRONT,
    ),
    "3-bet-late": AssumedRange(
        "Any other seat 3-bets a late open",
        "3-bet",
        _ALL,
        "JJ+, TT-88:0.5, AJs+, ATs-A7s:0.5, A5s-A4s, KQs, KJs-K9s:0.5, QTs+:0.5, JTs:0.5, T9s-65s:0.25, "
        "AQo+, AJo-ATo:0.5, KQo-KJo:0.5",
    ),
    "early-call-3-bet": AssumedRange(
        "Early position or hijack opens, then calls a 3-bet",
        "call 3-bet",
        _FRONT,
        "AA-KK:0.1, QQ:0.5, JJ-88, 77-55:0.5, AKs:0.25, AQs-ATs, A5s:0.5, KJs+, KTs:0.5, QJs-T9s:0.75, "
        "87s-65s:0.25, AKo:0.4, AQo:0.25",
    ),
    "late-call-3-bet": AssumedRange(
        "A late seat opens, then calls a 3-bet",
        "call 3-bet",
        _ALL,
        "AA:0.15, QQ:0.25, JJ:0.5, TT-55, 44-22:0.5, AQs-A8s, A7s:0.5, A5s-A4s, K9s+, QTs+, Q9s:0.5, "
        "J9s+, T8s+, "
        "98s-54s:0.75, AKo:0.15, AQo:0.75, AJo:0.5, KQo:0.75",
    ),
    "cold-call-3-bet": AssumedRange(
        "Calls a 3-bet without having opened",
        "cold-call 3-bet",
        _ALL,
        "AA-KK:0.1, QQ:0.5, JJ-88, 77-55:0.5, AKs:0.5, AQs-AJs, ATs:0.5, KQs, QJs-T9s:0.5, AKo-AQo:0.5",
    ),
    "early-4-bet": AssumedRange(
        "4-bets after an early or hijack open",
        "4-bet",
        _ALL,
        "KK+, QQ:0.5, JJ:0.15, AKs, AQs-ATs:0.15, A5s-A4s:0.4, KJs+:0.25, AKo:0.6, AQo:0.15",
        _FRONT,
    ),
    "late-4-bet": AssumedRange(
        "4-bets after a late open",
        "4-bet",
        _ALL,
        "QQ+, JJ:0.5, TT:0.25, AKs, AQs-ATs:0.25, A5s-A4s:0.4, KTs+:0.2, AKo, AQo-AJo:0.3, KQo:0.2",
    ),
    "call-4-bet": AssumedRange(
        "Calls a 4-bet",
        "call 4-bet",
        _ALL,
        "AA:0.4, KK:0.25, QQ:0.5, JJ-99, 88-77:0.5, AKs:0.25, AQs-AJs, ATs:0.5, KQs, KJs:0.5, QJs-T9s:0.5, "
        "76s-65s:0.25, AKo:0.4, AQo:0.25",
    ),
    "5-bet": AssumedRange(
        "Makes or calls a 5-bet or more", "5-bet", _ALL, "KK+, QQ:0.6, JJ:0.25, AKs, A5s:0.15, AKo:0.7"
    ),
}

_ACTIONS = {assumed.action for assumed in ASSUMED_RANGES.values()}


def range_key(table: BigTable, seat: int) -> str:
    """Which range a seat of the hand is taken to reach the flop with."""
    *earlier, action = table.line(table.pair[seat]) or ("check",)
    if action == "call" and earlier:
        action = "limp-call"
    elif action == "call 3-bet" and "open" not in earlier:
        action = "cold-call 3-bet"
    elif action not in _ACTIONS:
        action = "5-bet"
    position = _position(table, table.pair[seat])
    opener = next((_position(table, one.player) for one in table.actions if one.word == "raise"), _BIG)
    return next(
        key
        for key, assumed in ASSUMED_RANGES.items()
        if action == assumed.action and position in assumed.positions and opener in assumed.openers
    )


def _position(table: BigTable, player: int) -> str:
    return position if (position := table.players[player].position) in _ALL else _EARLY


class FlopRanges(NamedTuple):
    """What one hand is graded from, by seat."""

    texts: tuple[str, str]

    @property
    def weights(self) -> Ranges:
        return parse_range(self.texts[0]), parse_range(self.texts[1])

    @property
    def digest(self) -> str:
        """Stored with a grade, to tell when an edit has outdated it."""
        return hashlib.blake2b(np.array(self.weights).tobytes(), digest_size=8).hexdigest()


def flop_ranges_of(entry: Entry) -> FlopRanges | None:
    """None for a hand that was dealt heads-up."""
    if not entry.big_table:
        return None
    texts = range_texts(entry.player_id)
    own, other = texts[entry.own_range], texts[entry.opponent_range]
    return FlopRanges((other, own) if entry.seat else (own, other))


def range_texts(player: int) -> dict[str, str]:
    """Every range by its key, with the player's edits."""
    edited = EditedRange.objects.filter(player_id=player).values_list("key", "text")
    return {key: assumed.text for key, assumed in ASSUMED_RANGES.items()} | dict(edited)
