"""Train a clone on most of the examples, and judge it on the rest."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.arrays import Doubles
from engine.errors import InputError
from engine.game.rules import STREET_NAMES
from engine.opponents.choices import CHOICE_COUNT
from engine.opponents.examples import Examples, Flags
from engine.opponents.network import Network
from engine.opponents.training import forward, train

FEWEST_DECISIONS = 20

_HELD_OUT_PART = 0.2
_TRASH, _MIDDLING, _GOOD = 0.35, 0.55, 0.8  # equity


class HoldOut(StrEnum):
    HANDS = "hands"
    PLAYERS = "players"


@dataclass(frozen=True)
class ChoiceShares:
    """Shares of each choice over some held-out decisions."""

    decisions: int
    observed: list[float]
    clone: list[float]


@dataclass(frozen=True)
class Report:
    """Every figure but `decisions` comes from the held-out ones alone."""

    decisions: int
    held_out_decisions: int
    accuracy: float
    majority_accuracy: float
    log_loss: float  # nats
    baseline_log_loss: float  # of the training set's overall shares, among the legal choices
    confusion: list[list[int]]  # [choice made, clone's likeliest choice]
    streets: dict[str, ChoiceShares]
    spots: dict[str, ChoiceShares]


def make_clone(examples: Examples, seed: int, hold_out: HoldOut = HoldOut.HANDS) -> tuple[Network, Report]:
    held = hold_back(examples, seed, hold_out)
    taught, tested = examples.where(~held), examples.where(held)
    network = train(taught, seed)
    probabilities = forward(network, tested.features, tested.legal)[1]

    confusion = np.zeros((CHOICE_COUNT, CHOICE_COUNT), np.int64)
    np.add.at(confusion, (tested.choices, probabilities.argmax(axis=1)), 1)
    baseline = (np.bincount(taught.choices, minlength=CHOICE_COUNT) + 1.0) * tested.legal
    streets = {name: tested.feature(name) > 0 for name in STREET_NAMES}
    return network, Report(
        decisions=len(held),
        held_out_decisions=len(tested.choices),
        accuracy=float(confusion.trace() / confusion.sum()),
        majority_accuracy=float(confusion.sum(axis=1).max() / confusion.sum()),
        log_loss=_log_loss(tested, probabilities),
        baseline_log_loss=_log_loss(tested, baseline / baseline.sum(axis=1, keepdims=True)),
        confusion=confusion.tolist(),
        streets=_compare(tested, probabilities, streets),
        spots=_compare(tested, probabilities, _telling_spots(tested)),
    )


def hold_back(examples: Examples, seed: int, hold_out: HoldOut) -> Flags:
    """Which decisions to keep from training: a fifth of the hands or of the players, each one whole."""
    if len(examples.choices) < FEWEST_DECISIONS:
        raise InputError(
            f"found {len(examples.choices)} decisions with known hole cards; cloning needs {FEWEST_DECISIONS}"
        )
    owners = examples.hands if hold_out is HoldOut.HANDS else examples.players
    groups = np.unique(owners)
    if len(groups) < 2:
        raise InputError(f"holding out whole {hold_out} needs at least two of them")
    count = max(round(_HELD_OUT_PART * len(groups)), 1)
    return np.isin(owners, np.random.default_rng(seed).permutation(groups)[:count])


def _telling_spots(examples: Examples) -> dict[str, Flags]:
    equity, facing = examples.feature("equity"), examples.feature("facing_bet") > 0
    in_position = examples.feature("in_position") > 0
    return {
        "trash, facing a bet": facing & (equity < _TRASH),
        "fair hand in position, facing a bet": facing
        & in_position
        & (equity >= _MIDDLING)
        & (equity < _GOOD),
        "good hand in position, no bet yet": ~facing & in_position & (equity >= _GOOD),
        "trash in position, no bet yet": ~facing & in_position & (equity < _TRASH),
    }


def _log_loss(examples: Examples, probabilities: Doubles) -> float:
    return float(-np.log(probabilities[np.arange(len(probabilities)), examples.choices]).mean())


def _compare(examples: Examples, probabilities: Doubles, groups: dict[str, Flags]) -> dict[str, ChoiceShares]:
    observed = np.eye(CHOICE_COUNT)[examples.choices]
    return {
        name: ChoiceShares(
            int(rows.sum()), observed[rows].mean(axis=0).tolist(), probabilities[rows].mean(axis=0).tolist()
        )
        for name, rows in groups.items()
        if rows.any()
    }
