"""The value of a moment from the flop on, sampled by letting the blueprint play both seats to the end."""

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.policy import MAX_ACTIONS, Policy, blueprint_mix
from engine.blueprint.translation import find_place, follow
from engine.cards.deck import mask_of
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_MASKS, HOLDINGS
from engine.cards.texture import board_texture
from engine.game.dealer import BOARD_START, DEAL_SIZE, deal_rest
from engine.game.dice import derive_seed, pick, roll
from engine.game.rules import BOARD_SIZES, RIVER, BySeat, apply, is_over, start_hand, winnings
from engine.game.view import Public
from engine.kernel import kernel


def roll_out(blueprint: Blueprint, public: Public, holdings: Ints, seed: int) -> tuple[Doubles, Doubles]:
    """Play on once for each row of `holdings`, which is [deal, seat], dealing whatever the board lacks.

    Returns the big blind's net chips in each deal, and their share of a showdown on its cards. The same seed
    deals the same cards and dice, whatever the actions so far.
    """
    cards = np.zeros((len(holdings), DEAL_SIZE), np.int64)
    known = BOARD_START + len(public.board)
    cards[:, :BOARD_START], cards[:, BOARD_START:known] = HOLDINGS[holdings].reshape(-1, 4), public.board
    chips, shares = np.empty(len(holdings)), np.empty(len(holdings))
    history = np.array(public.actions, np.int64)
    _play_on(blueprint.policy, public.stacks, history, holdings, cards, known, seed, chips, shares)
    return chips, shares


@kernel
def _play_on(
    policy: Policy,
    stacks: BySeat,
    history: Ints,
    holdings: Ints,
    cards: Ints,
    known: int,
    seed: int,
    chips: Doubles,
    shares: Doubles,
) -> None:
    actions, mix, boards = (
        np.empty(MAX_ACTIONS, np.int64),
        np.empty(MAX_ACTIONS),
        np.zeros(RIVER + 1, np.int64),
    )
    start = start_hand(stacks)
    for action in history:
        start = apply(start, action)
    for deal in range(len(holdings)):
        dice = derive_seed(seed, 2 * deal)
        deal_rest(cards[deal], known, derive_seed(seed, 2 * deal + 1))
        for street in range(1, RIVER + 1):
            boards[street] = mask_of(cards[deal, BOARD_START : BOARD_START + BOARD_SIZES[street]])

        betting, number = start, len(history)
        place = find_place(policy.lines, start_hand(stacks), history, dice)
        while not is_over(betting):
            holding = holdings[deal, betting.actor]
            texture = board_texture(cards[deal, BOARD_START:], BOARD_SIZES[betting.street])
            count = blueprint_mix(
                policy, place, betting, holding, boards[betting.street], texture, actions, mix
            )
            action = actions[pick(mix[:count], roll(dice, number))]
            place = follow(policy.lines, place, betting, action, dice, number)
            betting, number = apply(betting, action), number + 1

        first = evaluate(HOLDING_MASKS[holdings[deal, 0]] | boards[RIVER])
        second = evaluate(HOLDING_MASKS[holdings[deal, 1]] | boards[RIVER])
        shares[deal] = 0.5 if first == second else 1.0 * (first > second)
        chips[deal] = winnings(betting, 0, shares[deal])
