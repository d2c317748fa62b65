"""A read as a model of the opponent: a sound strategy, reshaped until it shows the rates that were seen."""

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.ranges import likelihood, narrow, range_mix
from engine.bot.reads.rates import (
    BLUFF_EQUITY,
    FOLDS_TO,
    NO_SPOT,
    general_rate,
    size_rate,
    spot_faced,
    spot_to_bet,
)
from engine.bot.reads.read import Read
from engine.bot.reads.state import LEANS, NORMS, firmness, gap_of
from engine.cards.equity_table import TOP_LEVEL, board_levels, load_equity_table
from engine.cards.holdings import any_two
from engine.game.mix import RangeMix
from engine.game.rules import CALL, RIVER, Betting, all_in_to, apply
from engine.game.view import Public

_NEVER = 0.02  # nothing is modelled as rarer than this, nor as surer than its complement
_TINY = 1e-9


def modelled_range(blueprint: Blueprint, read: Read, public: Public, seat: int, seed: int) -> Floats:
    """The holdings with which the modelled opponent in `seat` would have come this far."""
    weights = any_two(public.board_mask)
    for number, (before, action) in enumerate(public.steps):
        if before.actor == seat:
            moment = public.rewind(number)
            mix = modelled_mix(read, moment, range_mix(blueprint, moment, seed), weights)
            weights = narrow(weights, likelihood(mix, before, action))
    return weights


def modelled_mix(read: Read, public: Public, sound: RangeMix, weights: Floats) -> RangeMix:
    """How the opponent plays a decision that a sound player with this range would play by `sound`."""
    betting, mix, call = public.betting, sound.probabilities.copy(), sound.actions.index(CALL)
    weights = weights / max(float(weights.sum()), _TINY)
    equities = board_levels(load_equity_table(), public.board_mask) / TOP_LEVEL
    weakest_first = np.argsort(equities, kind="stable")

    sizes = [index for index, action in enumerate(sound.actions) if CALL < action < all_in_to(betting)]
    if sizes:
        # People's sizes are not a solver's, so a bet of any size short of all-in stands for the same range.
        bets = mix[sizes].sum(axis=0)
        more = _change(read, float(bets @ weights), general_rate(betting), spot_to_bet(betting))
        if more > 0:
            moved = mix[call] * min(more / max(float(mix[call] @ weights), _TINY), 1.0)
        else:
            moved = -_take(bets, weights, -more, weakest_first)
        mix[call] -= moved
        mix[sizes] = (bets + moved) / len(sizes)
        if betting.street == RIVER and betting.raises == 0:
            for index in sizes:
                _tell(
                    read, apply(betting, sound.actions[index]), mix, index, weights, equities < BLUFF_EQUITY
                )

    if betting.raises > 0:
        spot = spot_faced(betting)
        rates = general_rate(betting) + FOLDS_TO, spot + FOLDS_TO if spot != NO_SPOT else NO_SPOT
        more = _change(read, float(mix[0] @ weights), *rates)
        if more > 0:
            moved = _take(mix[call], weights, more, weakest_first)
        else:
            moved = -_take(mix[0], weights, -more, weakest_first[::-1])
        mix[0] += moved
        mix[call] -= moved
    return RangeMix(sound.actions, np.maximum(mix, 0))


def _believed(read: Read, rate: int) -> float:
    """The norm inside the dead zone, and the rate that was seen once its lean is firm."""
    state = read.state
    return float(state[NORMS + rate]) + firmness(float(state[LEANS + rate])) * gap_of(state, rate)


def _change(read: Read, frequency: float, general: int, spot: int) -> float:
    """How far a frequency moves when its odds are scaled as the opponent's are from the norm."""
    leans = np.abs(read.state[LEANS:])
    rate = spot if spot != NO_SPOT and leans[spot] >= leans[general] else general
    if leans[rate] == 0:
        return 0.0
    odds = _odds(frequency) * _odds(_believed(read, rate)) / _odds(float(read.state[NORMS + rate]))
    return odds / (1 + odds) - frequency


def _odds(probability: float) -> float:
    probability = min(max(probability, _NEVER), 1 - _NEVER)
    return probability / (1 - probability)


def _take(chances: Floats, weights: Floats, amount: float, order: Ints) -> Floats:
    """[holding]: the part of `chances` that makes up `amount` of the range, taken in order."""
    masses = (chances * weights)[order]
    shares = np.clip((amount - (np.cumsum(masses) - masses)) / np.maximum(masses, _TINY), 0, 1)
    taken = np.empty_like(chances)
    taken[order] = chances[order] * shares
    return taken


def _tell(
    read: Read, after: Betting, mix: Floats, index: int, weights: Floats, is_bluff: NDArray[np.bool_]
) -> None:
    """Give one size of river bet the share of bluffs that such bets have shown. The rest check."""
    rate = size_rate(after)
    if read.state[LEANS + rate] == 0:
        return
    bluffs, checks = mix[index] * is_bluff, mix[0] * is_bluff
    bluffing = float(bluffs @ weights)
    wanted = float((mix[index] - bluffs) @ weights) * _odds(_believed(read, rate))
    if wanted < bluffing:
        moved = -bluffs * (1 - wanted / bluffing)
    else:
        moved = checks * min((wanted - bluffing) / max(float(checks @ weights), _TINY), 1.0)
    mix[index] += moved
    mix[0] -= moved
