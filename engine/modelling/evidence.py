"""A player's hands, as the choices that a model is fitted to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.blueprint.file import Blueprint
from engine.cards.deck import mask_of
from engine.cards.equity_table import board_levels, load_equity_table
from engine.cards.holdings import any_two, holding_index
from engine.game.rules import BOARD_SIZES, CALL, NOBODY, PREFLOP, RIVER, is_legal
from engine.game.view import Public
from engine.histories.record import HandRecord
from engine.histories.views import public_of
from engine.modelling.choices import allowed_moves, allowed_sizes, move_of, size_of, sizing_of, spot_of
from engine.modelling.reference import reference_at
from engine.modelling.straying import RecordedChoices
from engine.solver.equity import holding_strengths

# Holdings that stand for a hidden hand: before the flop, after it, and where re-raises have narrowed it.
_PREFLOP_SAMPLE, _POSTFLOP_SAMPLE, _NARROW_SAMPLE = 32, 64, 192
_NEARLY_ALL = 0.9
_GOLDEN_RATIO = 0.618034  # its multiples spread evenly


class SeenHand(NamedTuple):
    """One player's hand, as far as a history tells it."""

    public: Public
    seat: int
    hole: tuple[int, ...] = ()
    other: tuple[int, ...] = ()  # the opponent's cards
    mucked: bool = False
    label: str = ""  # by which a report names it

    @property
    def turns(self) -> list[int]:
        """The places of the player's actions. Folding when a check is free is leaving, not a decision."""
        steps = enumerate(self.public.steps)
        return [place for place, step in steps if step.before.actor == self.seat and is_legal(*step)]


class Evidence(NamedTuple):
    choices: RecordedChoices
    hands: Ints  # [choice]: among those given
    turns: Ints  # [choice]: among its hand's actions
    has_cards: bool  # whether they are known however a hand ended


def suits_a_model(record: HandRecord) -> bool:
    """The reference plays heads-up and without antes. Against it, sound play of other games looks odd."""
    return not record.big_table and not any(record.antes)


def seen_hand(record: HandRecord, seat: int, label: str) -> SeenHand:
    own, other = record.holes[seat] or (), record.holes[1 - seat] or ()
    return SeenHand(public_of(record), seat, own, other, record.mucker == seat, label)


def gather_evidence(blueprint: Blueprint, hands: Sequence[SeenHand]) -> Evidence:
    """Somebody must have made a decision in these hands."""
    unshown = [bool(hand.hole) for hand in hands if hand.public.betting.folder != NOBODY]
    has_cards = sum(unshown) >= _NEARLY_ALL * len(unshown)
    made, features, suggested = [], [], []
    for number, hand in enumerate(hands):
        if not (turns := hand.turns):
            continue
        # A player picks which cards to show unasked, so those would mislead.
        is_known = hand.hole and (has_cards or hand.public.betting.folder == NOBODY)
        holdings = np.array([holding_index(*hand.hole)]) if is_known else _possible_holdings(hand, number)
        for turn in turns:
            public, action = hand.public.rewind(turn), hand.public.actions[turn]
            betting, reference = public.betting, reference_at(blueprint, public, holdings, number)
            asked = [(spot_of(betting), move_of(action), allowed_moves(betting), reference.moves)]
            if action > CALL:
                asked += [
                    (sizing_of(betting), size_of(betting, action), allowed_sizes(betting), reference.sizes)
                ]
            for question, chosen, allowed, suggestion in asked:
                made.append((number, turn, question, chosen, *allowed))
                features.append(reference.features)
                suggested.append(suggestion)
    columns = np.array(made, np.int64).T.copy()
    choices = RecordedChoices(
        np.flatnonzero(np.diff(columns[0], prepend=-1, append=-1)),
        np.cumsum([0, *map(len, features)]),
        columns[2],
        columns[3],
        np.ascontiguousarray(columns[4:].T > 0),
        np.concatenate(features),
        np.concatenate(suggested),
    )
    return Evidence(choices, columns[0], columns[1], has_cards)


def _possible_holdings(hand: SeenHand, number: int) -> Ints:
    """A sample that is evenly spread from the weakest to the strongest."""
    public = hand.public
    live = np.flatnonzero(any_two(public.board_mask | mask_of(hand.other)))
    if hand.mucked and hand.other and len(public.board) == BOARD_SIZES[RIVER]:
        strengths = holding_strengths([public.board], np.append(live, holding_index(*hand.other)))[:, 0]
        beaten = live[strengths[:-1] < strengths[-1]]
        live = beaten if len(beaten) else live
    last = public.rewind(hand.turns[-1])
    ranked = live[np.argsort(board_levels(load_equity_table(), last.board_mask)[live], kind="stable")]
    count = _PREFLOP_SAMPLE if last.betting.street == PREFLOP else _POSTFLOP_SAMPLE
    if any(step.before.raises > 1 for step in public.steps):
        count = _NARROW_SAMPLE
    places = (np.arange(count) + number * _GOLDEN_RATIO % 1) * len(ranked) / count
    return ranked[places.astype(np.int64)]
