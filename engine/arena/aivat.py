"""AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling): a result with the luck of cards and dice taken out.

The value of a moment is what the agent expects from there if two compiled models play on, estimated from
playouts. AIVAT adds to the real result, at each board card and at each action drawn from a known mix,
the expected value less the value of what happened. Those terms telescope, leaving

    value of the hole cards + sum over decisions (value under the real mix - value under the model's mix)

A compiled player is its own model, so its decisions add nothing. An action whose mix is unknown counts as a
mix of that one action. However poor a model is, the mean stays the agent's true result.
"""

import numpy as np

from engine.arena.loop import DealtHand, MatchTable, new_history, play_out
from engine.arrays import Ints
from engine.game.dealer import BOARD_START, PlayedHand, deal_rest
from engine.game.dice import derive_seed
from engine.game.rules import BOARD_SIZES
from engine.kernel import kernel

# Playouts to a value. A hand that needs Python is dear, and its estimate adds up many values.
COMPILED_PLAYOUTS, PYTHON_PLAYOUTS = 24, 128


@kernel
def playout_value(
    table: MatchTable, dealt: DealtHand, street: int, actions: Ints, playouts: int, own_dice: bool
) -> float:
    """The agent's mean winnings after these actions, on fresh cards after this street's.

    A player's own dice fix how it translates bets. They may be fresh only if no real action must fit them.
    """
    history, cards = new_history(table.stacks), dealt.cards.copy()
    for number, action in enumerate(actions):
        history[number] = action
    total = 0.0
    for playout in range(playouts):
        seed = derive_seed(dealt.playout_dice, playout)
        deal_rest(cards, BOARD_START + BOARD_SIZES[street], derive_seed(seed, 2))
        draws = (derive_seed(seed, 0), derive_seed(seed, 1))
        fresh = DealtHand(cards, dealt.seat, dealt.seeds if own_dice else draws, seed, dealt.number)
        total += play_out(table, fresh, history, len(actions), draws)[0]
    return total / playouts


def aivat_winnings(
    table: MatchTable, dealt: DealtHand, hand: PlayedHand, own_models: tuple[bool, bool]
) -> float:
    """The result of a hand from the dealer's loop. `own_models` is for the agent, then its opponent."""

    def value(street: int, *actions: int) -> float:
        return playout_value(table, dealt, street, np.array(actions, np.int64), PYTHON_PLAYOUTS, True)

    total = value(0)
    for number, (betting, action) in enumerate(hand.public.steps):
        if not own_models[betting.actor ^ dealt.seat]:
            before, mix = hand.public.actions[:number], hand.mixes.get(number, {action: 1.0})
            total += sum(
                chance * value(betting.street, *before, option) for option, chance in mix.items() if chance
            )
            total -= value(betting.street, *before)
    return total
