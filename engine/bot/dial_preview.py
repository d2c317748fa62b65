"""What a setting of the dials does to Bluffr's range in two sample spots."""

from typing import TypedDict

import numpy as np

from engine.arrays import Doubles, Floats
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import blueprint_range, range_mix
from engine.bot.adjust import adjust_range
from engine.bot.dials import Dials
from engine.bot.reads.state import NO_READ
from engine.cards.deck import format_card, parse_cards
from engine.cards.holdings import STARTING_HAND, STARTING_HAND_COUNT, any_two
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, CALL, FOLD
from engine.game.view import Public

_STACKS, _BOARD = (100 * BIG_BLIND,) * 2, parse_cards("Ks 9h 5h")
_SAMPLES = {
    "Bluffr raised on the button, and you check the flop": Public(_STACKS, _BOARD, (250, CALL, CALL)),
    "Bluffr called your raise, and you bet the pot on the flop": Public(
        _STACKS, _BOARD, (250, CALL, CALL, 500)
    ),
}
_KINDS = ("fold", "call", "bet")  # a check counts as a call, and a raise as a bet


class Cell(TypedDict):
    weight: float
    plain: list[float]  # by kind
    adjusted: list[float]


class Preview(TypedDict):
    title: str
    board: list[str]
    plain: dict[str, float]
    adjusted: dict[str, float]
    cells: list[Cell]  # by starting hand


def preview_dials(blueprint: Blueprint, dials: Dials) -> list[Preview]:
    return [_preview(blueprint, dials, title, public) for title, public in _SAMPLES.items()]


def _preview(blueprint: Blueprint, dials: Dials, title: str, public: Public) -> Preview:
    weights = blueprint_range(blueprint, public, public.betting.actor, seed=0)
    mix = range_mix(blueprint, public, seed=0)
    plain, adjusted = _by_kind(mix, weights), _by_kind(adjust_range(mix, public, dials, NO_READ), weights)
    fill = _by_cell(weights) / _by_cell(any_two(public.board_mask))
    return Preview(
        title=title,
        board=[format_card(card) for card in public.board],
        plain=dict(zip(_KINDS, _shares(plain.sum(axis=0)), strict=True)),
        adjusted=dict(zip(_KINDS, _shares(adjusted.sum(axis=0)), strict=True)),
        cells=[
            Cell(weight=weight, plain=_shares(before), adjusted=_shares(after))
            for weight, before, after in zip(fill.round(3).tolist(), plain, adjusted, strict=True)
        ],
    )


def _by_kind(mix: RangeMix, weights: Floats) -> Doubles:
    """[starting hand, kind]: the weight that plays each way."""
    actions = np.array(mix.actions)
    kinds = (actions == FOLD, actions == CALL, actions > CALL)
    return np.column_stack([_by_cell(mix.probabilities[kind].sum(axis=0) * weights) for kind in kinds])


def _by_cell(weights: Floats) -> Doubles:
    return np.bincount(STARTING_HAND, weights, STARTING_HAND_COUNT).astype(np.float64)


def _shares(weights: Doubles) -> list[float]:
    total = float(weights.sum()) or 1.0
    return [round(weight / total, 3) for weight in weights.tolist()]
