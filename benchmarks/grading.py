"""How far a grade's loss can be trusted, and whether grades tell a strong player from weaker ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from benchmarks.spots import self_play
from engine.arena.statistics import mean_and_margin
from engine.arrays import Doubles
from engine.blueprint.file import load_blueprint
from engine.bot.belief import Advice, Belief, Viewpoint, advance, advise, begin, believe, blueprint_ranges
from engine.bot.grading import grade_decision, sharpened
from engine.game.rules import FLOP, PREFLOP, STREET_NAMES, TURN
from engine.game.tree import Menu
from engine.game.view import Public
from engine.histories.files import read_file
from engine.histories.record import HandRecord
from engine.histories.views import decisions
from engine.preflop.training import LeafTraining, load_leaf_training
from engine.search.cache import PROCESS_CACHE
from engine.search.later_betting import RIVER_GROUPS
from engine.search.resolve import Solves
from engine.solver.forest import live_pot
from engine.solver.leaves import Leaves

app = typer.Typer(add_completion=False, help=__doc__)

SOLVES = Solves(PROCESS_CACHE, tolerance=np.inf)
CLOSE_CALL = 0.15  # of the pot; larger losses are graded alike whatever their error
_RIVER = Menu(bets=(0.5, 1.25), raises=(1.0,), max_bets=2)


@app.command()
def precision(checkpoint: Path | None = None, hands: int = 20, seed: int = 2026) -> None:
    """How much the loss of a close option moves, as a share of the pot or of the hand's value if more.

    Before the flop the second opinion has leaves from half of the flops in the checkpoint of `bluffr train
    --game preflop`, and is skipped without one. After it, it has the ranges of the blueprint's own play, a
    longer solve, and on the turn a richer river.
    """
    blueprint = load_blueprint()
    halved = (
        LeafTraining(0, samples=load_leaf_training(checkpoint).samples[::2]).leaves() if checkpoint else None
    )
    for street, name in list(enumerate(STREET_NAMES))[PREFLOP if checkpoint else FLOP :]:
        reached = (hand for hand in self_play(blueprint, seed) if hand.steps[-1].before.street >= street)
        moves = []
        for hand in islice(reached, hands * (20 if street == PREFLOP else 1)):
            for public in _decisions_on(hand, street):
                viewpoint = Viewpoint(blueprint, public.betting.actor, 0)
                if street == PREFLOP:
                    other = believe(replace(viewpoint, preflop_leaves=halved), public, SOLVES)
                else:
                    other = _second_opinion(viewpoint, public)
                beliefs = believe(viewpoint, public, SOLVES), other
                first, second = (advise(sharpened(one), SOLVES) for one in beliefs)
                moves.append(_moves(first, second, public))
        sizes, weights = np.hstack(moves)
        middle, high = np.quantile(sizes, [0.5, 0.95], weights=weights, method="inverted_cdf")
        print(f"{name}, {len(moves)} decisions: median {middle:.1%}, 95th percentile {high:.1%}", flush=True)


def _decisions_on(hand: Public, street: int) -> Iterator[Public]:
    return (hand.rewind(number) for number, step in enumerate(hand.steps) if step.before.street == street)


def _second_opinion(viewpoint: Viewpoint, public: Public) -> Belief:
    start = public.rewind(len(public.actions) - public.betting.moves)
    belief = begin(viewpoint, start, blueprint_ranges(viewpoint.blueprint.alone, start))
    subgame = belief.subgame
    assert subgame
    if start.betting.street == FLOP:
        belief = replace(belief, subgame=replace(subgame, budget=2 * subgame.budget))
    elif start.betting.street == TURN:
        leaves = Leaves((_RIVER,), groups=2 * RIVER_GROUPS)
        belief = replace(belief, subgame=replace(subgame, leaves=leaves, budget=1.0))
    for action in public.actions[len(start.actions) :]:
        belief = advance(belief, action, SOLVES)
    return belief


def _moves(first: Advice, second: Advice, public: Public) -> Doubles:
    """[size or weight, close option of a holding]. The weights of one decision add up to 1."""
    shared = sorted({*first.mix.actions} & {*second.mix.actions})
    values = [
        own.solved.values[[own.mix.actions.index(action) for action in shared]] for own in (first, second)
    ]
    scale = np.maximum(values[0].max(axis=0), live_pot(public.betting))
    losses = [(own.max(axis=0) - own) / scale for own in values]
    weights = (losses[0] < CLOSE_CALL) * first.solved.ranges[public.betting.actor]
    return np.array([np.abs(losses[0] - losses[1]).ravel(), weights.ravel() / weights.sum()], np.float64)


@app.command()
def players(
    history: Path, player: str, hands: int = 500, only_preflop: bool = False, seed: int = 2026
) -> None:
    """The loss of one player and of their opponents, on the same hands, drawn at random."""
    blueprint, records = load_blueprint(), [one for one in read_file(history) if isinstance(one, HandRecord)]
    losses = np.zeros((hands, 2, 2))  # [hand, is an opponent, is after the flop]
    for own, number in zip(losses, np.random.default_rng(seed).permutation(len(records)), strict=False):
        for _, seat, view, action in decisions(records[number]):
            if not (only_preflop and view.board):
                grade = grade_decision(view, action, blueprint)
                own[int(records[number].names[seat] != player), int(bool(view.board))] += grade.loss
    parts = {"before the flop": losses[..., 0], "after it": losses[..., 1], "in all": losses.sum(axis=2)}
    for part, chips in islice(parts.items(), 1 if only_preflop else None):
        for name, own in (
            (player, chips[:, 0]),
            ("opponents", chips[:, 1]),
            ("the gap", np.diff(chips)[:, 0]),
        ):
            mean, margin = mean_and_margin(own)
            print(f"{part}, {name}: {mean:.1f} ± {margin or 0:.1f} bb/100")


if __name__ == "__main__":
    app()
