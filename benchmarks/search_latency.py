"""How long a street's solve takes on one core: `python -m benchmarks.search_latency`.

Nothing is cached, and the ranges are known. Every other spot faces an odd bet, which has its own tree.
"""

import time
from contextlib import suppress

import numpy as np

from benchmarks.search_strength import street_parser
from benchmarks.spots import SOLVES, after_line, sample_spots
from engine.blueprint.file import Blueprint, load_blueprint
from engine.bot.belief import advise, solution_of
from engine.bot.decide import warm_up_search
from engine.game.rules import STREET_NAMES, raise_by_pot
from engine.search.resolve import NoAnswerError

SPOTS = {"flop": 30, "turn": 30, "river": 100}
ODD_SIZE = 0.7  # of the pot


def measure(blueprint: Blueprint, name: str, count: int, seed: int) -> None:
    milliseconds, reached = [], []
    for number, spot in enumerate(sample_spots(blueprint, STREET_NAMES.index(name), count, seed)):
        start = spot.public.betting
        line = (raise_by_pot(start, ODD_SIZE),) * (number % 2)
        started = time.process_time()
        belief = after_line(spot.belief(blueprint, len(line), number), line)
        with suppress(NoAnswerError):
            advise(belief, SOLVES)
            reached.append(solution_of(belief, SOLVES).exploitability)
        milliseconds.append(1000 * (time.process_time() - started))
    print(
        f"{name}, {count} spots: median {np.median(milliseconds):.0f} ms, "
        f"95th percentile {np.percentile(milliseconds, 95):.0f} ms; solved to a median of "
        f"{np.median(reached):.2f}% of the pot, at worst {max(reached):.2f}%; "
        f"{count - len(reached)} unanswered",
        flush=True,
    )


def main() -> None:
    options = street_parser(__doc__).parse_args()
    blueprint = load_blueprint(own_preflop=True)
    warm_up_search(blueprint)
    for name in options.street or reversed(SPOTS):
        measure(blueprint, name, options.spots or SPOTS[name], options.seed)


if __name__ == "__main__":
    main()
