"""A modelled player's street as the locks of a spot file, which a person can read and edit."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.cards.hand_classes import CLASS_NAMES, MADE_HANDS, hand_classes
from engine.cards.holdings import STARTING_HAND, STARTING_HAND_NAMES
from engine.game.options import in_big_blinds, option_name
from engine.game.rules import BIG_BLIND, PREFLOP, Betting, can_raise, effective_stack
from engine.game.tree import Tree
from engine.game.view import Public
from engine.modelling.choices import bet_faced
from engine.modelling.player import PlayerModel
from engine.solver.lines import name_line

# A later class overrides an earlier one, so a draw counts only for a hand with less than a pair.
_UNPAIRED = MADE_HANDS[MADE_HANDS.index("ace high") :]
_DRAWS = ("gutshot", "open-ended", "flush draw", "nut flush draw", "combo draw")
_CLASSES = (*_UNPAIRED, *_DRAWS, *(name for name in MADE_HANDS if name not in _UNPAIRED))
# Few players have been seen against a larger all-in, unless stacks are short. There they stay free.
_LARGEST_ALL_IN, _SHORT_STACK = 2.5, 25 * BIG_BLIND


def is_familiar(betting: Betting) -> bool:
    """Whether a model can be trusted here."""
    is_short = betting.street == PREFLOP and effective_stack(betting) <= _SHORT_STACK
    return can_raise(betting) or bet_faced(betting) <= _LARGEST_ALL_IN or is_short


def model_locks(
    model: PlayerModel, blueprint: Blueprint, start: Public, tree: Tree, seat: int
) -> list[dict[str, object]]:
    """By starting hand before the flop, and by class of hand after it."""
    names, groups = _groups(start.board)
    locks: list[dict[str, object]] = []
    for node in tree.decisions(start.betting.street):
        betting, at = node.betting, replace(start, actions=start.actions + node.line)
        if betting.actor != seat or not is_familiar(betting):
            continue
        weighted = groups * (model.range_after(blueprint, at, seat) + 1e-9)
        shares = model.mix_on(node.actions, blueprint, at).probabilities @ weighted.T / weighted.sum(axis=1)
        strategy = {
            option_name(betting, action, in_big_blinds): _as_range(names, own, keeps_zeros=bool(start.board))
            for action, own in zip(node.actions, shares.round(2), strict=True)
            if own.any()
        }
        locks.append({"line": ", ".join(name_line(tree.start, node.line, BIG_BLIND)), "strategy": strategy})
    return locks


def _groups(board: tuple[int, ...]) -> tuple[list[str], Floats]:
    """Their names, and [group, holding]: each holding is in one."""
    names, owners = STARTING_HAND_NAMES, STARTING_HAND
    if board:
        names, owners = _CLASSES, np.full_like(STARTING_HAND, -1)
        for number, name in enumerate(names):
            owners[hand_classes(board)[CLASS_NAMES.index(name)]] = number
    present = np.unique(owners[owners >= 0])
    return [names[number] for number in present], (present[:, None] == owners).astype(np.float32)


def _as_range(names: list[str], shares: Floats, keeps_zeros: bool) -> str:
    entries = zip(names, shares.tolist(), strict=True)
    return ",".join(
        f"{name}:{share:.2g}".removesuffix(":1") for name, share in entries if share or keeps_zeros
    )
