"""The compiled twin of the dealer's loop. For the same seed it plays the same hands."""

from typing import NamedTuple

import numpy as np

from engine.arena.players import CompiledPlayer, PublicState, player_mix
from engine.arrays import Doubles, Ints
from engine.blueprint.policy import MAX_ACTIONS
from engine.bot.luck import UNSHOWN, board_on, equity_winnings
from engine.bot.reads.state import observe_hand
from engine.cards.holdings import holding_index
from engine.cards.texture import board_texture
from engine.game.dealer import BOARD_START, deal_cards
from engine.game.dice import derive_seed, pick, roll
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    NOBODY,
    RIVER,
    Betting,
    BySeat,
    apply,
    is_over,
    start_hand,
)
from engine.kernel import kernel

_UNRAISED_ACTIONS = 12  # more than a hand can hold besides its raises


class DealtHand(NamedTuple):
    """One hand of a match, before anybody acts."""

    cards: Ints  # a deal
    seat: int  # the agent's
    seeds: BySeat  # each seat's dice
    playout_dice: int  # dice for AIVAT's playouts
    number: int  # of the hand in its session


class MatchTable(NamedTuple):
    players: tuple[CompiledPlayer, CompiledPlayer]  # the agent, then its opponent
    stacks: BySeat
    matchups: Doubles


@kernel
def seat_hand(match_seed: int, deal: int, half: int, shared_dice: bool) -> DealtHand:
    """Both halves get the same cards. Within a half the button moves every hand."""
    seed = derive_seed(match_seed, deal)
    dice = derive_seed(seed, 1 if shared_dice else 1 + half)
    seeds = (derive_seed(dice, 0), derive_seed(dice, 1))
    return DealtHand(deal_cards(derive_seed(seed, 0)), (deal + half) % 2, seeds, derive_seed(dice, 2), deal)


@kernel
def new_history(stacks: BySeat) -> Ints:
    """Room for the longest hand: every raise goes up by a big blind or more."""
    return np.empty(max(stacks[0], stacks[1]) // BIG_BLIND + _UNRAISED_ACTIONS, np.int64)


@kernel
def holding_in(cards: Ints, seat: int) -> int:
    return holding_index(cards[2 * seat], cards[2 * seat + 1])


@kernel
def play_out(
    table: MatchTable, dealt: DealtHand, history: Ints, played: int, draws: BySeat
) -> tuple[float, int, Betting]:
    """Finish a hand whose first actions are in `history`. Each seat draws with its seed in `draws`.

    Returns the agent's all-in-adjusted winnings, the number of actions, and the last moment.
    """
    cards, board = dealt.cards, dealt.cards[BOARD_START:]
    actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS, np.float64)
    betting, count = start_hand(table.stacks), 0
    while not is_over(betting):
        if count >= played:
            seat = betting.actor
            board_mask, texture = (
                board_on(board, betting.street),
                board_texture(board, BOARD_SIZES[betting.street]),
            )
            situation = PublicState(table.stacks, history[:count], betting, board_mask, texture, dealt.number)
            player = table.players[seat ^ dealt.seat]
            options = player_mix(player, situation, holding_in(cards, seat), dealt.seeds[seat], actions, mix)
            history[count] = actions[pick(mix[:options], roll(draws[seat], count))]
        betting = apply(betting, history[count])
        count += 1
    holding, other = holding_in(cards, dealt.seat), holding_in(cards, 1 - dealt.seat)
    return equity_winnings(table.matchups, betting, dealt.seat, holding, other, board), count, betting


@kernel
def update_reads(table: MatchTable, dealt: DealtHand, history: Ints, end: Betting) -> None:
    """Show a finished hand to each player that keeps a read, as that player saw it."""
    cards = dealt.cards
    board = cards[BOARD_START : BOARD_START + BOARD_SIZES[RIVER if end.folder == NOBODY else end.street]]
    for seat in range(2):
        player = table.players[seat ^ dealt.seat]
        if len(player.read):
            holding, shown = (
                holding_in(cards, seat),
                holding_in(cards, 1 - seat) if end.folder == NOBODY else UNSHOWN,
            )
            equities = player.policy.grouping.equities
            observe_hand(
                player.read, equities, table.matchups, table.stacks, history, seat, holding, shown, board
            )
