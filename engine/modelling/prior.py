"""What is believed of a player before any hand: that they play like Bluffr, and stray alike in like spots."""

from functools import cache

import numpy as np

from engine.arrays import Doubles
from engine.drills.kinds import KINDS
from engine.game.rules import PREFLOP
from engine.modelling.choices import QUESTIONS, SPOTS
from engine.modelling.features import BET_FACED, FEATURE_COUNT, FIRST_KNOT, STRENGTH
from engine.modelling.straying import FIRST, LAST, WEIGHT_COUNT

# All are logits.
_BONUS = 3.5  # for Bluffr's own choice, which is then made about 19 times in 20
_FOLD_SLOPE, _RAISE_SLOPE = -1.5, 1.0  # by strength: even mistakes are made for a reason
_FOLDS_TO_SIZE, _ALL_IN = 0.7, -2.5
# Standard deviations, of a bonus and then by feature.
_SPREADS = (
    2.0,
    2.0,
    2.0,
    *(2.0, 2.0, 1.2, 1.2, 0.7, 1.0, 0.7, 1.0, *[1.5] * (FEATURE_COUNT - FIRST_KNOT)) * 2,
)
# The shares of a weight's variance that it has in common with other spots.
_WITH_ALL, _WITH_SAME_SIDE_OF_THE_FLOP, _WITH_SAME_FAMILY = 0.2, 0.15, 0.35


def prior_mean() -> Doubles:
    """[question, weight]."""
    mean = np.zeros((len(QUESTIONS), WEIGHT_COUNT))
    mean[:, :FIRST] = _BONUS
    mean[: len(SPOTS), [FIRST + STRENGTH, LAST + STRENGTH]] = _FOLD_SLOPE, _RAISE_SLOPE
    mean[: len(SPOTS), FIRST + BET_FACED] = _FOLDS_TO_SIZE
    mean[len(SPOTS) :, LAST] = _ALL_IN
    return mean


@cache
def prior_precision() -> Doubles:
    """A square matrix over all the weights."""
    kin = np.array([_kinship(question) for question in QUESTIONS])
    shared = (kin[:, None] == kin[None]) @ np.array(
        [_WITH_ALL, _WITH_SAME_SIDE_OF_THE_FLOP, _WITH_SAME_FAMILY]
    )
    np.fill_diagonal(shared, 1)
    return np.asarray(np.kron(np.linalg.inv(shared), np.diag(np.power(_SPREADS, -2.0))), np.float64)


def _kinship(question: str) -> tuple[str, str, str]:
    """Ever narrower groups. Questions in the same one are answered alike."""
    if question not in SPOTS:
        side = "preflop size" if "open" in question or "preflop" in question else "postflop size"
        return "size", side, "bet size" if question.endswith("bet") else question
    if KINDS[question].street == PREFLOP:
        return "move", "preflop", "unraised" if question in ("open", "vs-limp") else "raised"
    return "move", "postflop", "facing" if "vs-" in question else "betting"
