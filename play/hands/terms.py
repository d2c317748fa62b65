"""A player's words for a made hand and for an action. static/practice/terms.js has the same."""

from collections.abc import Sequence

from engine.cards.deck import mask_of
from engine.cards.evaluator import FLUSH, category, describe, evaluate
from engine.game.rules import BIG_BLIND_SEAT, BUTTON, FLOP, NOBODY, PREFLOP, TURN
from engine.game.view import Step
from engine.game.words import action_word


def made_hand(hole: Sequence[int], board: Sequence[int]) -> str:
    """The best five cards, and whether the hole cards add anything to the board's own."""
    strength = evaluate(mask_of([*hole, *board]))
    words = describe(strength)
    if not board or words != describe(shared := evaluate(mask_of(board))):
        return words
    if strength == shared:
        return f"The board plays: {words.lower()}"
    if category(strength) == FLUSH:
        return words
    kicker = describe(evaluate(mask_of([max(hole)]))).lower().removesuffix(" high")
    return f"{words.partition(',')[0]} on the board, {kicker} kicker"


def action_term(step: Step, steps: Sequence[Step]) -> str:
    """The name of one of a hand's steps, such as "limp" or "c-bet". Blank for one that has none."""
    before, word = step.before, action_word(*step)
    if before.street == PREFLOP:
        if word == "call" and not before.raises:
            return "limp"
        return f"{before.raises + 2}-bet" if word == "raise" and before.raises else ""
    out_of_position = before.actor == BIG_BLIND_SEAT
    if word == "raise" and out_of_position and before.raises == 1:
        return "check-raise"
    if word != "bet":
        return ""
    if before.previous_aggressor == before.actor:
        return "c-bet" if before.street == FLOP else "barrel"
    if before.previous_aggressor != NOBODY:
        return "donk" if out_of_position else ""
    # Nobody bet on the last street, so the name depends on who had the lead and let it go.
    had_lead = next(
        each.before.previous_aggressor for each in steps if each.before.street == before.street - 1
    )
    if had_lead == before.actor and before.street == TURN:
        return "delayed c-bet"
    return "probe" if had_lead == BUTTON and out_of_position else ""
