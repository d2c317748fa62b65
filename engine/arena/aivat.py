"""AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling): a result with the luck of cards and dice taken out.

The value of a moment is what the agent expects from there if two compiled models play on, estimated from
imagined hands. AIVAT adds to the real result, at each board card and at each action drawn from a known mix,
the expected value less the value of what happened. Those terms telescope, leaving

    value of the hole cards + sum over decisions (value under the real mix - value under the model's mix)

A compiled player is its own model, so its decisions add nothing. An action whose mix is unknown counts as a
mix of that one action. However poor a model is, the mean stays the agent's true result.
"""

import numpy as np

from engine.arena.loop import Seating, Table, new_history, play_out
from engine.arrays import Ints
from engine.game.dealer import BOARD_START, PlayedHand, deal_rest
from engine.game.dice import derive_seed
from engine.game.rules import BOARD_SIZES
from engine.kernel import kernel

# Imagined hands to a value. A hand that needs Python is dear, and its estimate adds up many values.
COMPILED_PLAYOUTS, PYTHON_PLAYOUTS = 24, 128


@kernel
def imagine(
    table: Table, seating: Seating, street: int, actions: Ints, playouts: int, own_dice: bool
) -> float:
    """The agent's mean winnings after these actions, on fresh cards after this street's.

    A player's own dice fix how it translates bets. They may be fresh only if no real action must fit them.
    """
    history, cards = new_history(table.stacks), seating.cards.copy()
    for number, action in enumerate(actions):
        history[number] = action
    total = 0.0
    for playout in range(playouts):
        seed = derive_seed(seating.imagining, playout)
        deal_rest(cards, BOARD_START + BOARD_SIZES[street], derive_seed(seed, 2))
        draws = (derive_seed(seed, 0), derive_seed(seed, 1))
        imagined = Seating(cards, seating.seat, seating.seeds if own_dice else draws, seed, seating.number)
        total += play_out(table, imagined, history, len(actions), draws)[0]
    return total / playouts


def aivat_winnings(table: Table, seating: Seating, hand: PlayedHand, own_models: tuple[bool, bool]) -> float:
    """The result of a hand from the dealer's loop. `own_models` is for the agent, then its opponent."""

    def value(street: int, *actions: int) -> float:
        return imagine(table, seating, street, np.array(actions, np.int64), PYTHON_PLAYOUTS, True)

    total = value(0)
    for number, (betting, action) in enumerate(hand.public.steps):
        if not own_models[betting.actor ^ seating.seat]:
            before, mix = hand.public.actions[:number], hand.mixes.get(number, {action: 1.0})
            total += sum(
                chance * value(betting.street, *before, option) for option, chance in mix.items() if chance
            )
            total -= value(betting.street, *before)
    return total
