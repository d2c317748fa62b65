"""The norms: each rate as the preflop book and a blueprint show it in self-play."""

import zlib
from functools import lru_cache

import numpy as np

from engine.arrays import Doubles
from engine.blueprint.file import Blueprint
from engine.blueprint.policy import MAX_ACTIONS, Policy, blueprint_mix, locate
from engine.bot.luck import UNSHOWN, board_on
from engine.bot.reads.rates import RATE_COUNT, count_hand
from engine.cached_arrays import cached_arrays
from engine.cards.holdings import holding_index
from engine.cards.texture import board_texture
from engine.folders import cache_folder
from engine.game.dealer import BOARD_START, deal_cards
from engine.game.dice import derive_seed, pick, roll
from engine.game.rules import BIG_BLIND, BOARD_SIZES, NOBODY, apply, is_over, start_hand
from engine.kernel import kernel

_FOLDER = "norms-1"  # count up when the meaning of a rate changes
_HANDS = 100_000
_STACK = 100 * BIG_BLIND
_LONGEST_HAND = 128  # actions


@lru_cache(maxsize=8)
def load_norms(blueprint: Blueprint) -> Doubles:
    """[rate]. Measured once for each blueprint, and kept in the cache folder."""
    checksum = zlib.crc32(blueprint.abstraction.model_dump_json().encode())
    for strategy in (blueprint.strategy, blueprint.policy.book.mixes.ravel()):
        checksum = zlib.crc32(strategy.data, checksum)
    path = cache_folder() / _FOLDER / f"{checksum:08x}-{blueprint.iterations}.npy"
    return np.array(cached_arrays([path], lambda: [measure_norms(blueprint, _HANDS, seed=0)])[0])


def measure_norms(blueprint: Blueprint, hands: int, seed: int) -> Doubles:
    taken, chances = np.zeros(RATE_COUNT), np.zeros(RATE_COUNT)
    _count_self_play(blueprint.policy, hands, seed, taken, chances)
    # A spot that the blueprint never reaches gets a norm of a half.
    return (taken + 0.5) / (chances + 1)


@kernel
def _count_self_play(policy: Policy, hands: int, seed: int, taken: Doubles, chances: Doubles) -> None:
    history, stacks = np.empty(_LONGEST_HAND, np.int64), (_STACK, _STACK)
    actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS)
    for hand in range(hands):
        cards, dice = deal_cards(derive_seed(seed, 2 * hand)), derive_seed(seed, 2 * hand + 1)
        holdings, board = (
            (holding_index(cards[0], cards[1]), holding_index(cards[2], cards[3])),
            cards[BOARD_START:],
        )
        betting, length = start_hand(stacks), 0
        while not is_over(betting):
            place = locate(policy, start_hand(stacks), history[:length], betting, dice)
            board_mask = board_on(board, betting.street)
            texture = board_texture(board, BOARD_SIZES[betting.street])
            count = blueprint_mix(
                policy, place, betting, holdings[betting.actor], board_mask, texture, actions, mix
            )
            history[length] = actions[pick(mix[:count], roll(dice, length))]
            betting, length = apply(betting, history[length]), length + 1
        for seat in range(2):
            shown = holdings[seat] if betting.folder == NOBODY else UNSHOWN
            count_hand(taken, chances, policy.grouping.equities, stacks, history[:length], seat, shown, board)
