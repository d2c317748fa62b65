"""Why a style acted, in a player's words. No sentence may be at odds with the cards or the mix beside it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine.cards.deck import mask_of
from engine.cards.evaluator import (
    FLUSH,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
    category,
    describe,
    evaluate,
)
from engine.cards.holdings import STARTING_HAND, STARTING_HAND_NAMES
from engine.game.rules import PREFLOP, Betting
from engine.game.view import View
from engine.game.words import action_word
from engine.opponents import reasons

# A style ranks its hand against what the betting suggests, so a sentence names the hand and never grades it.
_SENTENCES = {
    reasons.SHORT_SHOVE: "With stacks this short, I shove {hand}.",
    reasons.OPEN: "I open {hand} on the button.",
    reasons.LIMP: "I do not raise {hand}, but I will limp and see a cheap flop.",
    reasons.OPEN_FOLD: "I do not play {hand}, even on the button.",
    reasons.ISOLATE: "You only limped, and {hand} is good enough for me to raise.",
    reasons.FREE_FLOP: "I do not raise {hand}, so I take the free flop.",
    reasons.RERAISE: "Of the hands I play against a raise, {hand} is among the best, so I re-raise.",
    reasons.LIGHT_RERAISE: "I sometimes re-raise light with a suited hand, to win the pot at once.",
    reasons.DEFEND: "I defend {hand} against a raise of that size.",
    reasons.PREFLOP_FOLD: "I do not defend {hand} against a raise of that size.",
    reasons.TRAP: "I rate {hand} very highly here, and slow-play to keep you in.",
    reasons.PRICED_IN: "The pot odds are too good to fold.",
    reasons.RESPECT_THE_BETTOR: "You had the lead, so I check to you rather than donk.",
    reasons.VALUE_OVERBET: "I rate {hand} very highly here, so I overbet for value.",
    reasons.VALUE_BET: "I think I am ahead with {hand}, and bet to be paid by worse.",
    reasons.CONTINUATION_BET: "I raised before the flop, so I c-bet, hit or miss.",
    reasons.SEMI_BLUFF: "I semi-bluff my draw: you may fold now, or I may hit it later.",
    reasons.BLUFF_OVERBET: "I put you on better than {hand} here, so I overbet as a bluff.",
    reasons.BLUFF: "I put you on better than {hand} here, so I bluff.",
    reasons.POT_CONTROL: "I may be ahead with {hand}, but this time I keep the pot small.",
    reasons.GIVE_UP: "I put you on better than {hand} here, and this time I check.",
    reasons.VALUE_RAISE: "I think I am well ahead with {hand}, so I raise for value.",
    reasons.SEMI_BLUFF_RAISE: "I raise my draw as a semi-bluff: you may fold now, or I may hit it later.",
    reasons.BLUFF_RAISE: "I put you on better than {hand} here, so I raise as a bluff.",
    reasons.CALL_DOWN: "I call a bet of that size with {hand}.",
    reasons.UNBEATEN: "No hand is ahead of mine, so I will not fold it.",
    reasons.CHASE: "I have a draw, and I like the price to chase it.",
    reasons.LET_GO: "I do not pay a bet of that size with {hand} here.",
    reasons.BLIND_RAISE: "I have not looked at my cards. I felt like betting.",
    reasons.BLIND_FOLD: "I have not looked at my cards. I did not feel like paying.",
    reasons.BLIND_CALL: "I have not looked at my cards. I am staying in.",
}
# These fire on whatever chance the earlier rules left, so "I do not" holds only if they left it all.
_LEFT_OVER = {reasons.LIMP, reasons.OPEN_FOLD, reasons.FREE_FLOP, reasons.PREFLOP_FOLD, reasons.LET_GO}
_PLACES = ("top", "second", "third", "fourth")
_MADE_HANDS = {
    TWO_PAIR: "two pair",
    TRIPS: "trips",
    STRAIGHT: "a straight",
    FLUSH: "a flush",
    FULL_HOUSE: "a full house",
    QUADS: "quads",
    STRAIGHT_FLUSH: "a straight flush",
}


def explain(rule: int, view: View, action: int, mix: Mapping[int, float]) -> str:
    starting_hand = STARTING_HAND_NAMES[STARTING_HAND[view.holding]]
    hand = nickname(view.hole, view.board) if view.board else starting_hand
    taken, shares = _verb(view.betting, action), dict[str, float]()
    for other, chance in mix.items():
        verb = _verb(view.betting, other)
        shares[verb] = shares.get(verb, 0.0) + chance
    if rule in _LEFT_OVER and len(shares) > 1:
        others = " and ".join(f"{verb} {_percent(share)}" for verb, share in shares.items() if verb != taken)
        return f"With {hand} I {others} of the time here. This time I {taken}."
    return _SENTENCES[rule].format(hand=hand)


def nickname(hole: Sequence[int], board: Sequence[int]) -> str:
    """What a player calls a hand from the flop on. What the board has by itself does not count.

    >>> from engine.cards.deck import parse_cards
    >>> [nickname(parse_cards(hole), parse_cards("Kd 9c 4h 4s")) for hole in ("Kh2c", "9h8h", "AhQh", "AcAd")]
    ['top pair', 'second pair', 'ace high', 'an overpair']
    """
    strength, shared = evaluate(mask_of([*hole, *board])), evaluate(mask_of(board))
    if strength == shared and category(strength) > TRIPS:
        return "the board's hand"
    kind, (low, high) = category(strength), sorted(card >> 2 for card in hole)
    on_board = Counter(card >> 2 for card in board)
    paired = [rank for rank in {low, high} if rank in on_board]
    if kind < TRIPS and low == high:
        return "an overpair" if high > max(on_board) else "a pocket pair"
    if kind in (PAIR, TWO_PAIR) and len(paired) == 1:
        above = sum(rank > paired[0] for rank in on_board)
        return "bottom pair" if 0 < above == len(on_board) - 1 else f"{_PLACES[above]} pair"
    if kind in (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, QUADS) and kind == category(shared) and not paired:
        return describe(evaluate(mask_of([max(hole)]))).lower()
    return "a set" if kind == TRIPS and low == high else _MADE_HANDS[kind]


def _verb(betting: Betting, action: int) -> str:
    word = action_word(betting, action)
    return "limp" if word == "call" and betting.street == PREFLOP and not betting.raises else word


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
