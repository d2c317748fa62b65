"""A holding as the subject of a sentence."""

from engine.cards.deck import mask_of
from engine.cards.evaluator import describe, evaluate
from engine.cards.hand_classes import draw, made_hand
from engine.cards.holdings import HOLDINGS, STARTING_HAND, STARTING_HAND_NAMES
from engine.solver.runouts import FULL_BOARD, Cards

_UNMADE = ("ace high", "king high", "no made hand")
_SMALL_PAIRS = ("middle pocket pair", "weak pair", "underpair")
_MADE = {
    "quads": "four of a kind",
    "trips": "three of a kind",
    "plays the board": "a hand that plays the board",
    "overpair": "an overpair",
} | {name: f"a {name}" for name in ("straight flush", "full house", "flush", "straight", "set")}
_DRAWS = {
    "combo draw": "a combo draw",
    "nut flush draw": "the nut flush draw",
    "flush draw": "a flush draw",
    "open-ended": "an eight-out straight draw",
    "gutshot": "a gutshot",
    "backdoor flush draw": "a backdoor flush draw",
    "overcards": "two overcards",
}


def hand_words(holding: int, board: Cards) -> str:
    """
    >>> from engine.cards.deck import parse_cards
    >>> from engine.cards.holdings import holding_index
    >>> holding = holding_index(*parse_cards("Qh9h"))
    >>> [hand_words(holding, parse_cards(board)) for board in ("", "QsJh2h", "KsTd2c")]
    ['Q9s', 'top pair with a flush draw', 'queen high with a gutshot']
    """
    if not board:
        return STARTING_HAND_NAMES[int(STARTING_HAND[holding])]
    hole = tuple(HOLDINGS[holding].tolist())
    made = made_hand(hole, board)
    words = _made_words(made, hole, board)
    drawn = _DRAWS.get(draw(hole, board)) if len(board) < FULL_BOARD else None
    if drawn == _DRAWS["overcards"] and made not in _UNMADE:
        return words
    return f"{words} with {drawn}" if drawn else words


def _made_words(made: str, hole: Cards, board: Cards) -> str:
    shared = [card >> 2 for card in board]
    if made in _UNMADE:
        return describe(evaluate(mask_of([max(hole)]))).lower()
    if made in _SMALL_PAIRS:
        rank = next((card >> 2 for card in hole if card >> 2 in shared), hole[0] >> 2)
        return f"a {describe(evaluate(mask_of([4 * rank, 4 * rank + 1]))).lower()}"
    if made == "two pair" and any(shared.count(rank) > 1 and rank > min(hole) >> 2 for rank in shared):
        return "a counterfeited two pair"
    return _MADE.get(made, made)
