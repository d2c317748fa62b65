"""What each street's search earns over the blueprint: `python -m benchmarks.search_strength`.

On the turn it also measures how often a bet is raised.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import fmean

import numpy as np

from benchmarks.spots import SOLVES, PublicSpot, sample_spots, searched_mix, self_play
from benchmarks.street_gain import Judge
from engine.arena.statistics import BB_PER_100_PER_CHIP, mean_and_margin
from engine.arrays import Doubles
from engine.blueprint.file import Blueprint, load_blueprint
from engine.bot.belief import Belief, solution_of
from engine.bot.decide import warm_up_search
from engine.game.mix import RangeMix
from engine.game.rules import CALL, STREET_NAMES, TURN, pot
from engine.game.tree import Line
from engine.search.dynamic import with_chosen_size
from engine.solver.equity import compatible_weight

SPOTS = {"flop": 100, "turn": 30, "river": 100}
HANDS_FOR_REACH = 3000  # to count how many hands have a decision on each street


def describe(values: Sequence[float] | Doubles, unit: str) -> str:
    mean, margin = mean_and_margin(values)
    return f"{mean:+.1f} ± {margin or 0:.1f}{unit}"


def report_gains(name: str, chips: Doubles, spots: list[PublicSpot], reached: float) -> None:
    shares = 100 * chips / [pot(spot.public.betting) for spot in spots]
    per_hand = chips * reached * BB_PER_100_PER_CHIP
    print(f"{name}: {describe(shares, '% of the pot')}, {describe(per_hand, ' bb/100')}", flush=True)


def played_mix(beliefs: list[Belief], line: Line) -> RangeMix:
    return searched_mix(beliefs[len(line) % 2], line)


def bets_raised(spot: PublicSpot, mix_at: Callable[[Line], RangeMix]) -> tuple[float, float]:
    """The chance that the street's first bet is made and raised, and the chance that it is made."""
    ranges = list(spot.ranges)
    pairs, raised, faced = float(ranges[0] @ compatible_weight(ranges[1])), 0.0, 0.0
    for bettor, line in enumerate([(), (CALL,)]):
        opening = mix_at(line)
        for bet, chances in zip(opening.actions[1:], opening.probabilities[1:], strict=True):
            meets = ranges[1 - bettor] * compatible_weight(ranges[bettor] * chances) / pairs
            reply = mix_at((*line, bet))
            faced += float(meets.sum())
            raised += float(meets @ reply.probabilities[reply.actions.index(CALL) + 1 :].sum(axis=0))
        ranges[bettor] = ranges[bettor] * opening.probabilities[0]
    return raised, faced


def report_raises(counts: Doubles) -> None:
    """`counts` is [spot, player, (raised, faced)]."""
    for name, (raised, faced) in zip(("search", "blueprint"), counts.transpose(1, 2, 0), strict=True):
        rate = raised.sum() / faced.sum()
        margin = mean_and_margin((raised - rate * faced) / faced.mean())[1] or 0
        print(f"  the {name} raises {rate:.1%} ± {margin:.1%} of turn bets")


def measure(blueprint: Blueprint, name: str, count: int, seed: int) -> None:
    street_number = STREET_NAMES.index(name)
    hands = islice(self_play(blueprint, seed), HANDS_FOR_REACH)
    reached = sum(hand.betting.street >= street_number for hand in hands) / HANDS_FOR_REACH
    spots = sample_spots(blueprint, street_number, count, seed)
    gains, raises = [], []
    for number, spot in enumerate(spots):
        judge, beliefs = (
            Judge(blueprint, spot, number),
            [spot.belief(blueprint, seat, number) for seat in (0, 1)],
        )
        gains.append(fmean(map(judge.gain, beliefs)))
        if street_number == TURN:
            raises.append(
                [bets_raised(spot, partial(played_mix, beliefs)), bets_raised(spot, judge.plain_mix)]
            )
    report_gains(f"{name}, {count} spots, reached in {reached:.0%} of hands", np.array(gains), spots, reached)
    if raises:
        report_raises(np.array(raises))


def measure_dynamic_sizes(blueprint: Blueprint, name: str, count: int, seed: int) -> None:
    spots = sample_spots(blueprint, STREET_NAMES.index(name), count, seed)
    differences, seconds = [], np.zeros(2)
    for number, spot in enumerate(spots):
        judge, belief, gains = Judge(blueprint, spot, number), spot.belief(blueprint, number % 2, number), []
        for is_dynamic in range(2):
            started = time.process_time()
            if is_dynamic and belief.subgame:
                belief = replace(belief, subgame=with_chosen_size(belief.subgame, number % 2))
            solution_of(belief, SOLVES)
            seconds[is_dynamic] += time.process_time() - started
            gains.append(judge.gain(belief))
        differences.append(100 * (gains[1] - gains[0]) / pot(spot.public.betting))
    print(
        f"{name}, {count} spots: dynamic sizes earn {describe(differences, '% of the pot')} more, "
        f"and think for {seconds[1] / seconds[0]:.2f} times as long",
        flush=True,
    )


def street_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--street", choices=list(SPOTS), action="append")
    parser.add_argument("--spots", type=int)
    parser.add_argument("--seed", type=int, default=2026)
    return parser


def main() -> None:
    parser = street_parser(__doc__)
    parser.add_argument("--dynamic-sizes", action="store_true", help="compare them with the usual search")
    options = parser.parse_args()
    blueprint = load_blueprint(own_preflop=True)
    warm_up_search(blueprint)
    for name in options.street or reversed(SPOTS):
        compare = measure_dynamic_sizes if options.dynamic_sizes else measure
        compare(blueprint, name, options.spots or SPOTS[name], options.seed)


if __name__ == "__main__":
    main()
