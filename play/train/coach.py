"""The coach at the table: a hint for the decision in hand, and a recap of a sitting."""

from typing import Any, NamedTuple

from engine.arena.statistics import Score, score_hands
from engine.cards.deck import format_cards
from engine.drills.spots import DrillSpot
from engine.game.options import option_name
from engine.game.rules import STREET_NAMES, Betting, all_in_to
from engine.game.words import format_big_blinds
from play.models import Hand, Player
from play.review.background import prefer
from play.review.models import Entry, GradedDecision, Mark
from play.table.service import assist
from play.train import lessons, showing

LONGEST_SITTING = 5000  # hands
_COSTLIEST = 3
_GRADED_FIRST = 8  # hands, each time that the page asks


def hint(player: Player, hand: int, number: int) -> dict[str, Any]:
    """For the player's own decision, from their fair view. The hand is assisted from the first asking."""
    view = assist(player.pk, hand, number)
    _, lesson = lessons.lesson_at(DrillSpot(view.public), view.holding)
    return showing.advice(lesson, view.holding, lesson.advised(view.holding))


class CostlyDecision(NamedTuple):
    hand: Hand
    number: int
    board: str  # as it was then
    street: str
    played: str
    best: str
    mark: Mark
    loss: float


class Recap(NamedTuple):
    hands: int
    assisted: int  # more hands, which count for nothing here
    net: int
    luck_net: float
    loss: Score | None  # of the hands that are graded
    costliest: list[CostlyDecision]
    is_pending: bool


def recap(player: Player, last: int, count: int) -> Recap:
    """Of the `count` cash hands that end with hand `last`."""
    at_table = Entry.objects.filter(
        player=player, kind__in=(Hand.Kind.PLAYED, Hand.Kind.ASSISTED), hand__match=None, pk__lte=last
    )
    return recap_of(list(at_table.order_by("-pk")[: min(count, LONGEST_SITTING)]))


def recap_of(sitting: list[Entry]) -> Recap:
    own = [entry for entry in sitting if entry.kind != Hand.Kind.ASSISTED]
    for entry in [entry for entry in own if entry.grading == Entry.Grading.QUEUED][:_GRADED_FIRST]:
        prefer(entry)
    losses = [entry.loss for entry in own if entry.grading == Entry.Grading.DONE]
    costly = GradedDecision.objects.select_related("entry__hand").filter(entry__in=own, loss__gt=0)
    return Recap(
        hands=len(own),
        assisted=len(sitting) - len(own),
        net=sum(entry.net for entry in own),
        luck_net=sum(entry.net if entry.luck_net is None else entry.luck_net for entry in own),
        loss=score_hands(losses) if losses else None,
        costliest=list(map(_costly, costly.order_by("-loss")[:_COSTLIEST])),
        is_pending=any(entry.grading == Entry.Grading.QUEUED or entry.luck_net is None for entry in own),
    )


def _costly(graded: GradedDecision) -> CostlyDecision:
    hand, options = graded.entry.hand, graded.detail["options"]
    public = hand.public.rewind(graded.number)
    moves = options[graded.detail["choice"]]["move"], max(options, key=lambda option: option["value"])["move"]
    played, best = (option_name(public.betting, move, _to_big_blinds) for move in moves)
    street = STREET_NAMES[public.betting.street]
    return CostlyDecision(
        hand, graded.number, format_cards(public.board), street, played, best, Mark(graded.mark), graded.loss
    )


def _to_big_blinds(betting: Betting, action: int) -> str:
    return (
        "all-in"
        if action >= all_in_to(betting)
        else "to " * bool(max(betting.bets)) + format_big_blinds(action)
    )
