"""How far a flop's pot grows by the end of the hand, for the rake of a pot that is called before the flop."""

from itertools import islice

import numpy as np
import typer

from benchmarks.spots import self_play
from engine.blueprint.file import load_blueprint
from engine.game.rules import FLOP, pot, stake

EDGES = (1.01, 2.5, 6)  # between the bands of growth


def main(hands: int = 6000, seed: int = 0) -> None:
    """In the blueprint's self-play at 100 big blinds, without any uncalled bet."""
    growths = np.array(
        [
            2 * stake(hand.betting) / pot(flop)
            for hand in islice(self_play(load_blueprint(), seed), hands)
            for flop, _ in hand.steps
            if flop.street == FLOP and not flop.moves
        ]
    )
    bands = np.digitize(growths, EDGES)
    for band in np.unique(bands):
        own = growths[bands == band]
        print(f"{len(own) / len(growths):.0%} of {len(growths):,} flops grow {own.mean():.1f} times")


if __name__ == "__main__":
    typer.run(main)
