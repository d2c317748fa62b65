"""What a setting of the dials does to Bluffr's range in two sample spots."""

from typing import TypedDict

import numpy as np

from engine.arrays import Doubles, Floats
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import range_mix
from engine.bot.belief import blueprint_ranges
from engine.bot.dials import Dials
from engine.bot.leans import leans_at
from engine.bot.reads.state import NO_READ
from engine.bot.steps import LEAN_STEPS, Context, apply_steps
from engine.cards.deck import format_card, parse_cards
from engine.cards.holdings import any_two, by_starting_hand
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
    weights = blueprint_ranges(blueprint, public)[public.betting.actor]
    mix = range_mix(blueprint, public, seed=0)
    leaning, _ = apply_steps(LEAN_STEPS, mix, Context(public, leans=leans_at(public.betting, dials, NO_READ)))
    plain, adjusted = _by_kind(mix, weights), _by_kind(leaning, weights)
    fill = by_starting_hand(weights) / by_starting_hand(any_two(public.board_mask))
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
    return np.column_stack(
        [by_starting_hand(mix.probabilities[kind].sum(axis=0) * weights) for kind in kinds]
    )


def _shares(weights: Doubles) -> list[float]:
    total = float(weights.sum()) or 1.0
    return [round(weight / total, 3) for weight in weights.tolist()]
