"""The opponent's turn: a question of plain values, and the move that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.blueprint.file import Blueprint
from engine.bot import answer as answers
from engine.bot.decide import decide
from engine.bot.dials import CENTRED, Dials
from engine.bot.reads.read import Read
from engine.game.options import Option
from engine.game.rules import PREFLOP, RIVER, TURN
from engine.game.view import View
from engine.modelling.player import ModelledPlayer, PlayerModel
from engine.opponents.personalities import PERSONALITIES
from engine.search.cache import Cache
from play.hands.decisions import StoredDecision, StoredOption
from play.hands.opponents import Rival, rival_in
from play.models import BLUFFR, Hand, Table
from play.table.progress import cards_of, hand_in_progress, public_of
from play.table.reads import read_for
from play.versions import blueprints

TOO_BUSY = "The server was too busy to solve this spot, so Bluffr played its presolved strategy."
FAILED = "Solving this spot failed, so Bluffr played its presolved strategy."
UNFINISHED = "This spot was not solved in time, so Bluffr played its presolved strategy."

# Of the hands in progress. A worker's large cache would go on filling with those of finished hands.
_BELIEFS = Cache(megabytes=8)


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
    is_brief: bool = False  # whether its search should take only a fraction of a second
    rival: Rival | None = None

    @property
    def number(self) -> int:
        return len(self.view.public.actions)


@dataclass(frozen=True)
class Move:
    action: int
    decision: StoredDecision
    range_grid: answers.RangeGrid | None = None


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
        wants_search=hand.bluffr_setup.search,
        dynamic_sizes=hand.bluffr_setup.dynamic_sizes,
        is_brief=_is_brief(hand, public.betting.street),
        rival=rival_in(hand),
    )


def _is_brief(hand: Hand, street: int) -> bool:
    """A river is quick too, but only if the solves that lead to it have been made."""
    solved = {decision["street"] for decision in hand.decisions if decision["source"] == "search"}
    return street == PREFLOP or (street == RIVER and TURN in solved)


def decider(question: Question, search: bool = False) -> partial[answers.Answer]:
    """A call of plain values, which can be made in any process."""
    return partial(
        decide,
        question.view if search else _for_the_book(question.view),
        question.dice,
        question.blueprint,
        dials=question.dials,
        read=question.read,
        whole_range=True,
        search=search,
        dynamic_sizes=search and question.dynamic_sizes,
    )


def _for_the_book(view: View) -> View:
    """Without its antes before the flop, since `decide` would solve for them while every table waits."""
    (first, second), ante = view.public.stacks, view.public.ante
    if not ante or view.board:
        return view
    return View(view.hole, replace(view.public, stacks=(first - ante, second - ante), ante=0))


def choose_move(question: Question, searched: answers.Answer | None = None, excuse: str = UNFINISHED) -> Move:
    """Without a searched answer the blueprint gives one, and `excuse` says why if a search was wanted."""
    if question.rival:
        return _rival_move(question, question.rival)
    if question.opponent != BLUFFR:
        return _personality_move(question)
    answer = searched or decider(question)(cache=_BELIEFS)
    assert answer.whole_range
    decision = _decision(question, answer.source, answer.options, answer.choice.move)
    decision["range_options"] = _stored(answer.whole_range.options)
    if answer.plain != answer.options:
        decision["plain_options"], decision["notes"] = _stored(answer.plain), list(answer.reasons)
    if question.wants_search and answer.source != "search":
        decision["fallback"] = excuse
    return Move(
        answer.choice.move, decision, answers.range_grid(answer.whole_range, question.view.public.board_mask)
    )


def _personality_move(question: Question) -> Move:
    ruling = PERSONALITIES[question.opponent].style.rule(question.view, question.dice)
    actions = sorted(ruling.mix)
    options = answers.name_options(question.view.betting, actions, [ruling.mix[action] for action in actions])
    decision = _decision(question, "rule", options, ruling.action)
    decision["notes"] = [ruling.reason]
    return Move(ruling.action, decision)


def _rival_move(question: Question, rival: Rival) -> Move:
    mix = ModelledPlayer(PlayerModel.from_json(rival["model"]), question.blueprint).act(
        question.view, question.dice
    )
    options = answers.name_options(question.view.betting, mix, mix.values())
    action = answers.choose(options, question.view.public, question.dice).move
    return Move(action, _decision(question, "model", options, action))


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
