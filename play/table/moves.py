"""The opponent's turn: a question of plain values, and the move that answers it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.blueprint.file import Blueprint
from engine.bot import answer as answers
from engine.bot.decide import decide
from engine.bot.dials import CENTRED, Dials
from engine.bot.reads.read import Read
from engine.cards.holdings import any_two, by_starting_hand
from engine.game.options import Option
from engine.game.view import View
from engine.jobs.offload import offload
from engine.opponents.personalities import PERSONALITIES
from play.hands.decisions import StoredDecision, StoredOption
from play.models import BLUFFR, Table
from play.table.progress import cards_of, hand_in_progress, public_of
from play.table.reads import read_for
from play.versions import blueprints

# [starting hand][option of the whole range]: thousandths of that starting hand which take the option
RangeGrid = list[list[int]]

TOO_BUSY = "The server was too busy to solve this spot, so Bluffr played its presolved strategy."
FAILED = "Solving this spot failed, so Bluffr played its presolved strategy."
UNFINISHED = "This spot was not solved in time, so Bluffr played its presolved strategy."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    hand_id: int
    opponent: str
    view: View
    dice: int
    blueprint: Blueprint
    dials: Dials = CENTRED
    read: Read | None = None
    wants_search: bool = False
    dynamic_sizes: bool = False

    @property
    def number(self) -> int:
        return len(self.view.public.actions)


@dataclass(frozen=True)
class Move:
    action: int
    decision: StoredDecision
    range_grid: RangeGrid | None = None


def open_question(table: Table) -> Question | None:
    """What the opponent must decide, if it is its turn."""
    hand = hand_in_progress(table)
    if not hand or (public := public_of(hand)).betting.actor == hand.seat:
        return None
    blueprint = blueprints.blueprint_named(hand.blueprint)
    return Question(
        hand_id=hand.pk,
        opponent=hand.opponent,
        view=View(cards_of(hand).holes[1 - hand.seat], public),
        dice=hand.dice,
        blueprint=blueprint,
        dials=Dials(float(hand.aggression), float(hand.looseness)),
        read=read_for(hand, blueprint),
        wants_search=hand.setup.get("search", False),
        dynamic_sizes=hand.setup.get("dynamic_sizes", False),
    )


def choose_move(question: Question, search: bool) -> Move:
    """`search` is whether there is room to search, if the question wants it."""
    if question.opponent != BLUFFR:
        return _personality_move(question)
    answer, fallback = _ask_bluffr(question, search)
    assert answer.whole_range
    decision = _decision(question, answer.source, answer.options, answer.choice.move)
    decision["range_options"] = _stored(answer.whole_range.options)
    if answer.plain != answer.options:
        decision["plain_options"], decision["notes"] = _stored(answer.plain), list(answer.reasons)
    if question.wants_search and answer.source != "search":
        decision["fallback"] = fallback
    return Move(
        answer.choice.move, decision, _range_grid(answer.whole_range, question.view.public.board_mask)
    )


def _ask_bluffr(question: Question, search: bool) -> tuple[answers.Answer, str]:
    """The answer, and what to say if it should have been searched but was not."""
    ask = partial(
        decide,
        question.view,
        question.dice,
        question.blueprint,
        dials=question.dials,
        read=question.read,
        whole_range=True,
    )
    if search and question.wants_search:
        try:
            return offload(partial(ask, search=True, dynamic_sizes=question.dynamic_sizes)), UNFINISHED
        except Exception:
            # The same search would fail again, and the hand could never end.
            logger.exception("The search failed in hand %d", question.hand_id)
            return ask(), FAILED
    return ask(), TOO_BUSY


def _personality_move(question: Question) -> Move:
    ruling = PERSONALITIES[question.opponent].style.rule(question.view, question.dice)
    actions = sorted(ruling.mix)
    options = answers.name_options(question.view.betting, actions, [ruling.mix[action] for action in actions])
    decision = _decision(question, "rule", options, ruling.action)
    decision["notes"] = [ruling.reason]
    return Move(ruling.action, decision)


def _decision(question: Question, source: str, options: tuple[Option, ...], action: int) -> StoredDecision:
    return {
        "number": question.number,
        "street": question.view.betting.street,
        "source": source,
        "options": _stored(options),
        "choice": [option.move for option in options].index(action),
        "confidence": round(answers.confidence(options), 4),
    }


def _stored(options: Sequence[Option]) -> list[StoredOption]:
    return [
        {"name": each.name, "action": each.action, "to": each.to, "probability": round(each.probability, 4)}
        for each in options
    ]


def _range_grid(whole: answers.WholeRange, board_mask: int) -> RangeGrid:
    """Scaled so that the starting hand most present in the range fills its cell."""
    rows = np.array([whole.mix.chances(option.move) for option in whole.options])
    shares = by_starting_hand(rows * whole.weights) / np.maximum(by_starting_hand(any_two(board_mask)), 1)
    grid: RangeGrid = np.rint(1000 * shares / shares.sum(axis=0).max()).astype(int).T.tolist()
    return grid
