"""Node locks as a person gives them: hands painted with a mix, or an action made more or less frequent."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.deck import mask_of, parse_cards
from engine.cards.hand_classes import CLASS_NAMES, hand_classes
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.cards.range_text import parse_range
from engine.cautions import Warn, ignore
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges
from engine.game.rules import BOARD_SIZES
from engine.game.tree import Line, Node, Tree
from engine.solver.equity import compatible_weight
from engine.solver.fields import Fields, as_number, as_text, naming
from engine.solver.lines import find_action, find_node, split_words
from engine.solver.runouts import Cards
from engine.solver.solver import Solver

MAX_LOCKS = 400
MAX_FACTOR = 100
_LIKE_VALUE = 0.002  # of the largest value at a node; holdings that lose this much alike are moved together
_ANY_CLASS = re.compile(
    rf"(?<![\w-])({'|'.join(sorted(CLASS_NAMES, key=len, reverse=True))})s?(?![\w-])",
    re.IGNORECASE | re.ASCII,
)


class NodeEdit(NamedTuple):
    """One entry of `locks`. Actions and hands stay words, so that it means the same on any board."""

    line: tuple[str, ...]
    strategy: tuple[tuple[str, str], ...] = ()  # an action, and the hands that take it
    scale: tuple[tuple[str, float], ...] | None = None  # an action, and the factor for its frequency
    hands: str = "any"  # those that are scaled
    cards: Cards = ()  # dealt on the way; without them, a later street is locked on every card


class Unlocked(NamedTuple):
    """A node of the solve without locks, which is what gets scaled."""

    mix: RangeMix
    values: Floats  # [action, holding]
    ranges: Ranges


UnlockedAt = Callable[[Line, Cards], Unlocked]


def parse_locks(entries: object, warn: Warn = ignore) -> tuple[NodeEdit, ...]:
    if not isinstance(entries, list) or len(entries) > MAX_LOCKS:
        raise InputError(f"expected a list of at most {MAX_LOCKS} locks")
    edits = []
    for number, entry in enumerate(entries, 1):
        with naming(f"lock {number}"):
            edits.append(_parse_edit(Fields(entry, warn, f"lock {number}: ")))
    return tuple(edits)


def _parse_edit(fields: Fields) -> NodeEdit:
    def hands(value: object) -> str:
        named_hands(as_text(value), None, fields.warn)
        return as_text(value)

    edit = NodeEdit(
        fields.optional("line", _words, ()),
        fields.optional(
            "strategy", lambda value: tuple((one, hands(text)) for one, text in _pairs(value)), ()
        ),
        fields.optional("scale", lambda value: tuple((one, _factor(by)) for one, by in _pairs(value)), None),
        fields.optional("hands", hands, "any"),
        fields.optional("cards", lambda value: parse_cards(as_text(value)), ()),
    )
    if bool(edit.strategy) == (edit.scale is not None):
        raise InputError('give either a strategy, such as {"call": "AA"}, or a scale, such as {"call": 0.5}')
    if edit.strategy and edit.hands != "any":
        raise InputError("hands goes with scale: a strategy names its own")
    fields.warn_of_unread()
    return edit


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(as_text, value)) if isinstance(value, list) else split_words(as_text(value))


def _pairs(value: object) -> Iterable[tuple[str, object]]:
    if not isinstance(value, Mapping):
        raise InputError("expected an object with an entry for each action")
    return value.items()


def _factor(value: object) -> float:
    if not 0 <= (factor := as_number(value)) <= MAX_FACTOR:
        raise InputError(f"expected a factor from 0 to {MAX_FACTOR}")
    return factor


def named_hands(text: str, board: Cards | None, warn: Warn = ignore) -> Floats:
    """Range text in which a class such as `top pair` may stand for its holdings on the board."""
    names = {found[1].lower() for found in _ANY_CLASS.finditer(text)}
    classes = {
        name.replace(" ", "_"): np.flatnonzero(hand_classes(board)[CLASS_NAMES.index(name)] if board else [])
        for name in names
    }
    return parse_range(_ANY_CLASS.sub(lambda found: found[1].replace(" ", "_"), text), warn, classes)


def edits_by_node(
    tree: Tree, board: Cards, edits: Iterable[NodeEdit], unit: int
) -> dict[Line, list[NodeEdit]]:
    """Refuses an edit that does not fit the tree."""
    found: dict[Line, list[NodeEdit]] = {}
    for number, edit in enumerate(edits, 1):
        with naming(f"lock {number}"):
            node = find_node(tree, edit.line, unit)
            if not node.actions:
                raise InputError("the betting is over after its line")
            for word, _ in (*edit.strategy, *(edit.scale or ())):
                find_action(node.betting, node.actions, word, unit)
            needed = BOARD_SIZES[node.betting.street] - len(board)
            if edit.cards and not len(edit.cards) == len(set(edit.cards) - set(board)) == needed:
                raise InputError(
                    f"cards must name the new board cards that come along its line: {needed} here"
                )
        found.setdefault(node.line, []).append(edit)
    return found


def unlocked_node(solver: Solver, line: Line, cards: Cards) -> Unlocked:
    return Unlocked(solver.mix(line, cards), solver.action_values(line, cards), solver.ranges(line, cards))


def locked_mixes(
    solver: Solver, edits: Iterable[NodeEdit], unit: int, unlocked: UnlockedAt | None, warn: Warn = ignore
) -> list[tuple[Line, RangeMix, Cards]]:
    """The arguments of `Solver.lock`, for this solver or another of the same tree."""
    locks = []
    for line, own in edits_by_node(solver.tree, solver.board, edits, unit).items():
        node, is_felt = solver.tree.node(line), False
        held = solver.ranges()[node.betting.actor]
        for cards in solver.deals(line):
            if here := [edit for edit in own if edit.cards in ((), cards)]:
                is_scaled = any(edit.scale is not None for edit in here)
                base = unlocked(line, cards) if unlocked and is_scaled else None
                mix = locked_mix(node, solver.board + cards, here, unit, base)
                locks.append((line, mix, cards))
                is_felt |= bool((mix.probabilities * held).any())
        if not is_felt:
            where = f"after {', '.join(own[0].line)}" if line else "on the first decision"
            warn(f"the lock {where} names no hand of that player's range, so it changes nothing")
    return locks


def locked_mix(
    node: Node, board: Cards, edits: Iterable[NodeEdit], unit: int, unlocked: Unlocked | None
) -> RangeMix:
    """Each edit in turn, over those before it. A holding that stays free has a column of zeros."""
    mix = np.zeros((len(node.actions), HOLDING_COUNT))

    def row(word: str) -> int:
        return node.actions.index(find_action(node.betting, node.actions, word, unit))

    for edit in edits:
        if edit.scale is None:
            painted = np.zeros_like(mix)
            for word, hands in edit.strategy:
                painted[row(word)] += named_hands(hands, board)
            np.divide(painted, totals := painted.sum(axis=0), out=mix, where=totals > 0)
            continue
        assert unlocked
        chosen = named_hands(edit.hands, board) * any_two(mask_of(board)) > 0
        mix = np.where(chosen & ~mix.any(axis=0), unlocked.mix.probabilities, mix)
        own, other = unlocked.ranges[node.betting.actor], unlocked.ranges[1 - node.betting.actor]
        weights = (own * compatible_weight(other))[chosen]
        for word, factor in edit.scale:
            mix[:, chosen] = _scaled(mix[:, chosen], unlocked.values[:, chosen], weights, row(word), factor)
    return RangeMix(node.actions, mix.astype(np.float32))


def _scaled(mix: Doubles, values: Floats, weights: Doubles, action: int, factor: float) -> Doubles:
    """Multiply an action's frequency over these holdings, moving first those that lose least by it.

    Multiplying each holding's own mix would leave every pure choice as it was.
    """
    if len(mix) == 1 or factor == 1 or not mix.size:
        return mix
    is_other = (np.arange(len(mix)) != action)[:, None]
    others = np.where(is_other, values, -np.inf)
    gains = (values[action] - others.max(axis=0)) / (_LIKE_VALUE * np.abs(values).max() or 1)
    if factor > 1:
        target, room, losses = np.broadcast_to(~is_other, mix.shape), 1 - mix[action], -gains
    else:
        target, room, losses = np.arange(len(mix))[:, None] == others.argmax(axis=0), mix[action], gains
        target = mix * is_other + target * room
    tier = np.unique(np.round(losses), return_inverse=True)[1]
    in_tier = np.bincount(tier, weights * room)
    left = abs(factor - 1) * (weights @ mix[action]) - (in_tier.cumsum() - in_tier)
    moved = np.clip(left / np.maximum(in_tier, 1e-30), 0, 1)[tier] if factor else 1
    scaled: Doubles = mix + moved * (target - mix)
    return scaled
