"""The preflop solver: its speed, how it compares with a strong player, and the turn that follows from it."""

import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import typer

from benchmarks.blueprint import spot_name
from benchmarks.spots import SOLVES
from engine.arena.statistics import mean_and_margin
from engine.blueprint.file import load_blueprint
from engine.bot.belief import Viewpoint, advise, believe
from engine.bot.decide import decide
from engine.cards.deck import DECK_SIZE
from engine.cards.holdings import any_two
from engine.game.preflop_sizes import usual_raise
from engine.game.rules import BIG_BLIND, CALL, FOLD, PREFLOP, all_in_to, can_raise, min_raise_to
from engine.game.view import Public, View
from engine.histories.files import read_file
from engine.histories.record import HandRecord
from engine.histories.views import decisions
from engine.preflop.charts import chart_at

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def latency(spots: int = 200, seed: int = 2026) -> None:
    """CPU time of a decision at a depth that is cached, on the menu and against a size never seen."""
    blueprint, generator = load_blueprint(), np.random.default_rng(seed)
    times, errors = defaultdict(list), []
    for _ in range(spots):
        public = Public((int(5 * BIG_BLIND * 200 ** generator.random()),) * 2)
        decide(View((0, 1), public), 0, blueprint, search=True)
        for _ in range(generator.integers(3)):
            if usual := usual_raise(public.betting):
                public = replace(public, actions=(*public.actions, usual))
        assert can_raise(public.betting)
        least, most = min_raise_to(public.betting), all_in_to(public.betting)
        odd = replace(public, actions=(*public.actions, min(int(least * 4 ** generator.random()), most)))
        for name, spot in (("cached depth", public), ("new size", odd)):
            started = time.process_time()
            decide(View((0, 1), spot), 0, blueprint, search=True)
            times[name].append(1000 * (time.process_time() - started))
            errors.append(chart_at(blueprint, spot).exploitability / BIG_BLIND)
    for name, own in times.items():
        print(f"{name}: median {np.median(own):.1f} ms, 95th percentile {np.percentile(own, 95):.1f} ms")
    print(f"exploitability: median {np.median(errors):.4f} big blinds a hand, at worst {max(errors):.4f}")


@app.command()
def compare(history: Path, player: str, hands: int = 10**6, search: bool = True) -> None:
    """Percent of folds, calls and raises: the player's, and Bluffr's with their cards.

    Bluffr contradicts a decision when it always folds where they went on, or never where they folded.
    """
    blueprint = load_blueprint()
    rows = defaultdict(list)
    records = (one for one in read_file(history) if isinstance(one, HandRecord))
    for record in islice(records, hands):
        for _, seat, view, action in decisions(record):
            if record.names[seat] == player and view.betting.street == PREFLOP:
                kinds = np.zeros((2, 3))
                kinds[0, min(action, 1) - FOLD] = 1
                for option in decide(view, 0, blueprint, search=search).options:
                    kinds[1, min(option.move, 1) - FOLD] += option.probability
                later = (
                    "Button against a raise of its limp" if view.betting.moves == 2 else "Any later decision"
                )
                rows[spot_name(view.betting) or later].append(kinds)
    for spot, listed in rows.items():
        seen = np.array(listed)
        cells = (" / ".join(f"{share:.0f}" for share in 100 * row) for row in seen.mean(axis=0))
        contradicted = np.mean(np.abs(seen[:, 0, 0] - seen[:, 1, 0]) > 0.999)
        print(f"| {spot} | {len(seen):,} | {' | '.join(cells)} | {contradicted:.1%} |")


@app.command()
def check_raises(boards: int = 30, seed: int = 2026) -> None:
    """How often the big blind check-raises a 70% bet on the turn, after an open and a checked flop."""
    blueprint, generator = load_blueprint(), np.random.default_rng(seed)
    rates = []
    for _ in range(boards):
        board = tuple(generator.choice(DECK_SIZE, 4, replace=False).tolist())
        public = Public((100 * BIG_BLIND,) * 2, board, (250, CALL, CALL, CALL, CALL, 350))
        mix, solved = advise(believe(Viewpoint(blueprint, 0, 0), public, SOLVES), SOLVES)
        raises = mix.probabilities[mix.actions.index(CALL) + 1 :].sum(axis=0)
        rates.append(
            [np.average(raises, weights=own) for own in (any_two(public.board_mask), solved.ranges[0])]
        )
    for name, own in zip(("random hands", "its own range"), np.transpose(rates), strict=True):
        mean, margin = mean_and_margin(own)
        print(f"{name}: {mean:.1%} ± {margin or 0:.1%}")


if __name__ == "__main__":
    app()
