"""One decision, solved for every holding: all that it takes to deal, grade and explain with no solving."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import UNUSUAL, advise, solution_of
from engine.bot.grading import Grade, grade_values, precision_of, solves_for
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, any_two
from engine.cards.matchups import load_matchups
from engine.drills.spots import SOLVES, DrillSpot
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.rules import CALL, FOLD
from engine.game.view import Public
from engine.search.menus import plain_action
from engine.solver.equity import compatible_weight, range_equities
from engine.solver.runouts import Cards

LESSON_FORMAT = 1


class Consequence(NamedTuple):
    """What comes of one action."""

    values: Floats  # [holding]: chips from here on, with a fold worth 0
    reply: RangeMix | None  # the other player's, unless the action ends the street


@dataclass(frozen=True, eq=False)
class Lesson:
    spot: DrillSpot
    actions: tuple[int, ...]  # those on offer
    exploitability: float  # percent of the pot, of the roughest solve behind it
    # [holding]
    own_range: Floats
    other_range: Floats
    equities: Floats  # against the other range
    # [action, holding]
    probabilities: Floats  # they fall short of 1 for a holding that uses a size which is not on offer
    values: Floats
    folds: Floats  # how often the other player then folds, given the cards that the holding removes
    raises: Floats  # and bets or raises
    called_equities: Floats  # against the hands that do not fold

    @property
    def public(self) -> Public:
        return self.spot.public

    @cached_property
    def precisions(self) -> Floats:
        """[holding]"""
        return precision_of(self.public, self.exploitability, self.values.max(axis=0))

    @cached_property
    def losses(self) -> Floats:
        """[action, holding], as they are graded."""
        gaps = self.values.max(axis=0) - self.values
        return np.asarray(gaps * (gaps > self.precisions), np.float32)

    @cached_property
    def near_best(self) -> NDArray[np.bool_]:
        """[action, holding]: well within the precision."""
        return np.asarray(self.values >= self.values.max(axis=0) - self.precisions / 2)

    @cached_property
    def likelihoods(self) -> Floats:
        """[holding]: how often it is here, given the cards that the other range holds."""
        deals = self.own_range * compatible_weight(self.other_range)
        return np.asarray(deals / deals.sum(), np.float32)

    def grade(self, holding: int, action: int) -> Grade:
        chances, values = (
            dict(zip(self.actions, table[:, holding].tolist(), strict=True))
            for table in (self.probabilities, self.values)
        )
        return grade_values(self.public, chances, values, action, self.exploitability)

    def advised(self, holding: int) -> int:
        """Of the actions near the best: the kind that is played most, and of that the likeliest size."""
        chances = self.probabilities[:, holding] * (sound := self.near_best[:, holding])
        kinds = np.sign(self.actions)
        rows = max(
            (sound & (kinds == kind) for kind in set(kinds[sound])),
            key=lambda rows: (chances[rows].sum(), self.values[rows, holding].max()),
        )
        return self.actions[
            max(np.flatnonzero(rows), key=lambda row: (chances[row], self.values[row, holding]))
        ]

    def to_bytes(self) -> bytes:
        head = json.dumps([LESSON_FORMAT, self.spot.to_json(), self.actions, self.exploitability])
        arrays = {field.name: np.ascontiguousarray(getattr(self, field.name)) for field in fields(self)[3:]}
        return safetensors.numpy.save(arrays | {"head": np.frombuffer(head.encode(), np.uint8)})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = safetensors.numpy.load(data)
        _, spot, actions, exploitability = json.loads(arrays.pop("head").tobytes())
        return cls(DrillSpot.from_json(spot), tuple(actions), exploitability, **arrays)


def solve_lesson(
    spot: DrillSpot, blueprint: Blueprint, holding: int | None = None, also: Sequence[int] = ()
) -> Lesson:
    """By the solves that Review grades with. On offer too are `also`, and the sizes that `holding` uses."""
    betting = spot.public.betting
    belief = spot.belief(blueprint, betting.actor)
    solution = solution_of(belief, SOLVES)
    mix, solved = advise(replace(belief, solution=solution), SOLVES)
    outcomes, exploitability = {}, solution.exploitability
    offered = worth_offering(mix, solved.values, solved.ranges[betting.actor], holding)
    for action in sorted({*offered, *(plain_action(betting, action) for action in also)}):
        tried = solves_for(belief, SOLVES, action)[1]
        values = tried.values[belief.line][tried.mixes[belief.line].actions.index(action)]
        outcomes[action] = Consequence(values * (action != FOLD), tried.mixes.get((*belief.line, action)))
        exploitability = max(exploitability, tried.exploitability)
    # The values are against the solve's own range, so the equities beside them must be too.
    reach = reach_after(belief.start.betting, belief.start_ranges, belief.line, solution.mixes.__getitem__)
    own, other = solved.ranges[betting.actor], reach[1 - betting.actor]
    return build_lesson(spot, (own, other), mix, outcomes, exploitability)


def worth_offering(mix: RangeMix, values: Floats, weights: Floats, holding: int | None = None) -> list[int]:
    """Folding, checking or calling, and the sizes that the range uses; at least one of those."""
    shares = dict(zip(mix.actions, (mix.probabilities @ weights / weights.sum()).tolist(), strict=True))
    sizes = [action for action in mix.actions if action > CALL]
    offered = {action for action in mix.actions if action <= CALL or shares[action] >= UNUSUAL}
    offered |= set(sorted(sizes, key=lambda size: -shares[size])[:1])
    if holding is not None:
        offered |= {size for size in sizes if mix.chances(size)[holding] >= UNUSUAL}
        offered.add(mix.actions[values[:, holding].argmax()])
    return sorted(offered)


def build_lesson(
    spot: DrillSpot, ranges: Ranges, mix: RangeMix, outcomes: dict[int, Consequence], exploitability: float
) -> Lesson:
    """`ranges` are the actor's and then the other player's."""
    board, live = spot.public.board, any_two(spot.public.board_mask)
    own, other = ((weights * live / (weights * live).max()).astype(np.float32) for weights in ranges)
    met = np.maximum(compatible_weight(other), 1e-30)
    folds, raises, called = np.zeros((3, len(outcomes), HOLDING_COUNT), np.float32)
    for row, (_, reply) in enumerate(outcomes.values()):
        if reply:
            replies = np.array(reply.actions)
            folding = reply.probabilities[replies == FOLD].sum(axis=0)
            folds[row] = compatible_weight(other * folding) / met
            raises[row] = compatible_weight(other * reply.probabilities[replies > CALL].sum(axis=0)) / met
            called[row] = _equities(board, other * (1 - folding).clip(0))
    return Lesson(
        spot=spot,
        actions=tuple(outcomes),
        exploitability=exploitability,
        own_range=own,
        other_range=other,
        equities=_equities(board, other),
        probabilities=np.array([mix.chances(one) if one in mix.actions else 0 * live for one in outcomes]),
        values=np.array([outcome.values for outcome in outcomes.values()], np.float32),
        folds=folds,
        raises=raises,
        called_equities=called,
    )


def _equities(board: Cards, weights: Floats) -> Floats:
    if board:
        return range_equities(board, weights)
    won = np.where(HOLDING_MASKS[:, None] & HOLDING_MASKS, 0, load_matchups()) @ weights
    return np.asarray(won / np.maximum(compatible_weight(weights), 1e-30), np.float32)
