"""The figures of docs/leaks.md: `python -m benchmarks.leaks PART...`. Every result is seeded."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.leaks.likeness import gaps
from benchmarks.leaks.planted import PLANTS, Leaky, true_cost
from benchmarks.leaks.prediction import PREDICTORS, log_losses
from benchmarks.leaks.sessions import blueprint_agent, hidden, session
from engine.arena.statistics import mean_and_margin
from engine.blueprint.file import load_blueprint
from engine.bot.agent import Bluffr
from engine.cli.records import read_records
from engine.drills.kinds import KINDS
from engine.game.dice import derive_seed
from engine.leaks.pricing import SOLVES
from engine.leaks.report import find_leaks
from engine.modelling.evidence import SeenHand, seen_hand
from engine.opponents.self_play import play_seeded
from engine.opponents.styles import STYLES

HANDS, LONG_RUN, SPARRED, SEARCHED = 2000, 20_000, 4000, 500
FEWEST_HANDS, MOST_HANDS = 800, 4000  # of a real player; whoever has more played against them all
TRUE_SOLVES = 10  # times those of a report


def _compare(players: Iterable[Sequence[SeenHand]]) -> None:
    losses = np.array([log_losses(hands) for hands in players])
    for name, own in zip(PREDICTORS, losses.T, strict=True):
        gap, margin = mean_and_margin(own - losses[:, 0])
        worse = (
            f"{gap:+.3f} ± {margin:.3f} on the model, worse for {(own > losses[:, 0]).sum()} of {len(own)}"
        )
        print(f"  {name:22} {own.mean():.3f} nats; {worse}")


def _style_sessions(seed: int) -> Iterable[list[SeenHand]]:
    return (session(style, HANDS, derive_seed(seed, number)) for number, style in enumerate(STYLES.values()))


def styles(options: argparse.Namespace) -> None:
    _compare(_style_sessions(options.seed))


def _players(files: list[Path]) -> dict[str, list[SeenHand]]:
    players = defaultdict(list)
    for record in read_records(files) if files else ():
        for seat, name in enumerate(record.names):
            players[name].append(seen_hand(record, seat, ""))
    return players


def people(options: argparse.Namespace) -> None:
    _compare(hands for hands in _players(options.files).values() if FEWEST_HANDS <= len(hands) <= MOST_HANDS)


def _leaks(hands: Sequence[SeenHand], seed: int) -> dict[str, tuple[float, float]]:
    leaks = find_leaks(load_blueprint(), hands, seed=seed).report["leaks"]
    return {leak["spot"]: (leak["bb_per_100"], leak["margin"]) for leak in leaks}


def planted(options: argparse.Namespace) -> None:
    """Every other run sees the player's cards only at a showdown."""
    for plants in PLANTS.values():
        sessions = (
            session(Leaky(plants), HANDS, derive_seed(options.seed, run)) for run in range(options.runs)
        )
        runs = [_leaks(hidden(hands) if run % 2 else hands, run) for run, hands in enumerate(sessions)]
        long_run = session(Leaky(plants), LONG_RUN, derive_seed(options.seed, -1))
        for plant in plants:
            cost, unsure = true_cost(
                plant, long_run, TRUE_SOLVES * SOLVES[KINDS[plant.spot].street], options.seed
            )
            prices, margins = (
                np.array([run[plant.spot] for run in runs if plant.spot in run]).reshape(-1, 2).T
            )
            print(
                f"  {plant.spot:14} costs {cost:.1f} ± {unsure:.1f}; found in {len(prices)} of {len(runs)}, "
                f"at {prices.mean():.1f} ± {margins.mean():.1f}; "
                f"within the margin in {(abs(prices - cost) <= margins).sum()}"
            )
        others = Counter(spot for run in runs for spot in run if spot not in (one.spot for one in plants))
        print(f"  reported but not planted: {dict(others)}", flush=True)


def itself(options: argparse.Namespace) -> None:
    sessions = (
        session(blueprint_agent(), HANDS, derive_seed(options.seed, run)) for run in range(options.runs)
    )
    alarms = np.array([[bool(_leaks(seen, 0)) for seen in (hands, hidden(hands))] for hands in sessions])
    print("  runs with a leak, of {}: {} with cards, {} without".format(len(alarms), *alarms.sum(axis=0)))


def strong(options: argparse.Namespace) -> None:
    """Sound players who are not the blueprint: the search, and whoever has most hands in the files."""
    searcher = Bluffr(search=True)
    played = [play_seeded((searcher, searcher), derive_seed(options.seed, n)) for n in range(SEARCHED)]
    runs = {
        "the search": [[SeenHand(one.public, seat, one.holes[seat]) for one in played for seat in (0, 1)]]
    }
    for name, hands in sorted(_players(options.files).items(), key=lambda item: len(item[1]))[-1:]:
        runs[name] = [hands[run * HANDS :][:HANDS] for run in range(1, options.runs + 1)]
    for name, sessions in runs.items():
        for hands in sessions:
            found = {
                spot: f"{price:.1f} ± {margin:.1f}" for spot, (price, margin) in _leaks(hands, 0).items()
            }
            print(f"  {name}, {len(hands):,} hands: {found}", flush=True)


def sparring(options: argparse.Namespace) -> None:
    found = [gaps(hands, SPARRED, options.seed + 1) for hands in _style_sessions(options.seed)]
    sizes = np.abs([gap for own in found for gap in own.values()])
    print(f"  {(sizes <= 1).sum()} of {len(sizes)} within the margin; at worst {sizes.max():.1f} margins")
    print(" ", Counter(key for own in found for key, gap in own.items() if abs(gap) > 1))


PARTS: dict[str, Callable[[argparse.Namespace], None]] = {
    part.__name__: part for part in (styles, people, planted, itself, strong, sparring)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument(
        "--files", nargs="+", type=Path, default=[], help="histories, for `people` and `strong`"
    )
    parser.add_argument("--runs", type=int, default=10, help="for `planted`, `itself`, `strong`")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.parts:
        print(name, flush=True)
        PARTS[name](options)


if __name__ == "__main__":
    main()
