"""What each street's search earns over the blueprint: `python -m benchmarks.search_strength`.

On the flop it also measures two simpler searches, and on the turn how often a bet is raised.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import fmean

import numpy as np

from benchmarks.street_gain import Judge
from engine.arena.statistics import BB_PER_100_PER_CHIP, mean_and_margin
from engine.arrays import Doubles
from engine.blueprint.file import Blueprint, load_blueprint
from engine.game.mix import RangeMix
from engine.game.rules import CALL, FLOP, STREET_NAMES, TURN, pot
from engine.game.tree import Line
from engine.search.dynamic import with_chosen_size
from engine.search.lines import StreetPlay
from engine.search.ranges import Searcher
from engine.search.search import warm_up
from engine.search.spots import PublicSpot, sample_spots, self_play
from engine.search.street import Street
from engine.solver.equity import compatible_weight

SPOTS = {"flop": 40, "turn": 40, "river": 100}
HANDS_FOR_REACH = 3000  # to count how many hands have a decision on each street


def describe(values: Sequence[float] | Doubles, unit: str) -> str:
    mean, margin = mean_and_margin(values)
    return f"{mean:+.1f} ± {margin or 0:.1f}{unit}"


def report_gains(name: str, chips: Doubles, spots: list[PublicSpot], reached: float) -> None:
    shares = 100 * chips / [pot(spot.public.betting) for spot in spots]
    per_hand = chips * reached * BB_PER_100_PER_CHIP
    print(f"{name}: {describe(shares, '% of the pot')}, {describe(per_hand, ' bb/100')}", flush=True)


def plays_of(blueprint: Blueprint, spot: PublicSpot, seed: int) -> list[StreetPlay]:
    """By seat. Both come to the street by the blueprint, so that only this street's search is measured."""
    street = Street.of(blueprint.abstraction, spot.public.betting, spot.public.board, spot.ranges)
    return [Searcher(blueprint, seat, seed).play(street, spot.public) for seat in range(2)]


def played_mix(plays: list[StreetPlay], line: Line) -> RangeMix:
    return plays[len(line) % 2].mix(line)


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
    gains: dict[str, list[float]] = defaultdict(list)
    raises = []
    for number, spot in enumerate(spots):
        judge, plays = Judge(blueprint, spot, number), plays_of(blueprint, spot, number)
        variants = {f"{name}, {count} spots, reached in {reached:.0%} of hands": plays}
        if street_number == FLOP:
            alone = [replace(play, anchor=None) for play in plays]
            checked = [replace(play, street=replace(play.street, later_betting=False)) for play in alone]
            variants |= {"  without the anchor": alone, "  and with leaves that check down": checked}
        for label, variant in variants.items():
            gains[label].append(fmean(map(judge.gain, variant)))
        if street_number == TURN:
            raises.append([bets_raised(spot, partial(played_mix, plays)), bets_raised(spot, judge.plain_mix)])
    for label, chips in gains.items():
        report_gains(label, np.array(chips), spots, reached)
    if raises:
        report_raises(np.array(raises))


def measure_dynamic_sizes(blueprint: Blueprint, name: str, count: int, seed: int) -> None:
    spots = sample_spots(blueprint, STREET_NAMES.index(name), count, seed)
    differences, seconds = [], np.zeros(2)
    for number, spot in enumerate(spots):
        judge, play, gains = Judge(blueprint, spot, number), plays_of(blueprint, spot, number)[number % 2], []
        for is_dynamic in range(2):
            started = time.process_time()
            played = replace(play, street=with_chosen_size(play.street, play.seat)) if is_dynamic else play
            played.solution(())
            seconds[is_dynamic] += time.process_time() - started
            gains.append(judge.gain(played))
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
    blueprint = load_blueprint()
    warm_up(blueprint)
    for name in options.street or reversed(SPOTS):
        compare = measure_dynamic_sizes if options.dynamic_sizes else measure
        compare(blueprint, name, options.spots or SPOTS[name], options.seed)


if __name__ == "__main__":
    main()
