"""Mistakes return by spaced repetition. FSRS says when; it is told whole days, so that none returns today."""

from datetime import UTC, datetime, time, timedelta

from django.db.models import QuerySet
from fsrs import Card, Rating, Scheduler

from engine.cards.holdings import STARTING_HAND
from play.models import Player
from play.review.models import Mark
from play.train import lessons
from play.train.days import today
from play.train.models import Drill, Mistake, StoredLesson

RETURNING = Mark.INACCURACY  # and worse

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)
_RECALLS = {Mark.BEST: Rating.Good, Mark.GOOD: Rating.Hard}
_SOLVED_AHEAD = 3  # mistakes


def due(player: Player) -> QuerySet[Mistake]:
    return Mistake.objects.filter(player=player, due_on__lte=today()).order_by("due_on", "pk")


def remember(drill: Drill, wrong: int) -> Mistake:
    """The drill's hand was misplayed by `wrong`. One that is already to return is left as it is."""
    memory = _reviewed(Card(card_id=0), Rating.Again)
    posed = {name: getattr(drill, name) for name in ("spot", "lesson_key", "holding", "suits")}
    return Mistake.objects.get_or_create(
        player_id=drill.player_id,
        idea=_idea(drill),
        defaults=posed | {"wrong": wrong, "memory": memory.to_dict(), "due_on": memory.due.date()},
    )[0]


def repeat(drill: Drill, wrong: int) -> None:
    """The drill was answered wrongly, so its mistake returns soon, however well it seemed to be learned."""
    if (mistake := remember(drill, wrong)).due_on > today() + timedelta(1):
        review(mistake, drill, RETURNING)


def _idea(drill: Drill) -> str:
    return lessons.digest(drill.spot, int(STARTING_HAND[drill.holding]))


def days_to_return(drill: Drill) -> int | None:
    """None for a drill that is not to return."""
    mistake = drill.mistake or Mistake.objects.filter(player=drill.player_id, idea=_idea(drill)).first()
    return max((mistake.due_on - today()).days, 0) if mistake else None


def review(mistake: Mistake, drill: Drill, mark: Mark) -> None:
    """It has returned as this drill, and been answered."""
    memory = _reviewed(Card.from_dict(mistake.memory), _RECALLS.get(mark, Rating.Again))
    mistake.memory, mistake.due_on, mistake.suits = memory.to_dict(), memory.due.date(), drill.suits
    mistake.lesson_key = drill.lesson_key
    mistake.save()


def _reviewed(memory: Card, recall: Rating) -> Card:
    return _SCHEDULER.review_card(memory, recall, datetime.combine(today(), time(), UTC))[0]


def solve_due_ahead(player: Player) -> None:
    """Those whose lessons have been dropped since."""
    for mistake in due(player)[:_SOLVED_AHEAD]:
        if not StoredLesson.objects.filter(pk=mistake.lesson_key).exists() and not mistake.spot["given"]:
            lessons.solve_ahead.enqueue(mistake.spot, mistake.holding, mistake.wrong)
