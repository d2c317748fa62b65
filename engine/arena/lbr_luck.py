"""A hand against the local best responder, with the luck taken out. It is AIVAT over Bluffr's whole range.

The value of a moment is what the responder wins by checking the hand down, averaged over every holding that
would have played this way. A card leaves that as it was on average, so only decisions count: the responder's
as they were made, and Bluffr's by the mean over its mix.
"""

import numpy as np

from engine.arena.lbr import leads_against
from engine.arena.loop import DealtHand
from engine.arrays import Doubles
from engine.bot.agent import Bluffr
from engine.cards.deck import mask_of
from engine.cards.holdings import any_two
from engine.game.dealer import PlayedHand
from engine.game.rules import CALL, NOBODY, Betting, apply, is_over, stake, to_call, winnings
from engine.game.view import View


def range_winnings(bluffr: Bluffr, first_street: int, dealt: DealtHand, hand: PlayedHand) -> float:
    """Bluffr's, in chips. It is asked about each decision again, so its read must predate the hand."""
    seat, responder = dealt.seat, View(hand.holes[1 - dealt.seat], hand.public.rewind(0))
    weights = any_two(mask_of(responder.hole)).astype(np.float64)
    leads, total = np.zeros_like(weights), 0.0

    def value(betting: Betting, reach: Doubles) -> float:
        """To the responder, summed over `reach`."""
        if betting.folder != NOBODY:
            return winnings(betting, 1 - seat, 0) * float(reach.sum())
        called = float(leads @ reach) * stake(betting if is_over(betting) else apply(betting, CALL))
        may_fold = betting.actor == 1 - seat and to_call(betting) and betting.street >= first_street
        return max(called, -stake(betting) * float(reach.sum())) if may_fold else called

    for number, (betting, action) in enumerate(hand.public.steps):
        public = hand.public.rewind(number)
        if not betting.moves:
            held = np.flatnonzero(weights := weights * any_two(public.board_mask))
            leads[held] = leads_against(responder.holding, held, public.board_mask)
        weights /= weights.sum()
        if number:
            total -= value(betting, weights)
        if betting.actor == seat:
            mix = bluffr.range_mix(View(hand.holes[seat], public), dealt.seeds[seat])
            total += sum(value(apply(betting, own), weights * mix.chances(own)) for own in mix.actions)
            weights *= mix.chances(action)
        else:
            total += value(apply(betting, action), weights)
    return -total
