"""Playing a drill on, through the street or the hand. What follows is solved while the player thinks."""

from django.db import transaction
from django_tasks import task

from engine.drills.lesson import Lesson
from engine.drills.playing_on import HiddenDeal, play_on
from engine.drills.spots import DrillSpot
from engine.game.rules import is_over
from play.compute.capacity import Priority, capacity
from play.compute.queue import AGAIN
from play.train import lessons
from play.train.models import Drill
from play.versions.blueprints import live_blueprint


def hidden_deal(drill: Drill) -> HiddenDeal:
    holding, runout, seed = drill.hidden
    return HiddenDeal(holding, tuple(runout), seed)


def is_finished(drill: Drill, spot: DrillSpot) -> bool:
    """Whether a spot that follows the drill is past its end."""
    return is_over(spot.public.betting) or spot.public.betting.street > (drill.last_street or 0)


def go_on(drill: Drill, action: int) -> tuple[Drill, Lesson] | DrillSpot:
    """The next drill after an action, or else how things stand at the end. May raise NotReadyError."""
    spot = DrillSpot.from_json(drill.spot).after(action, hidden_deal(drill).runout)
    if not is_finished(drill, spot):
        if str(action) not in drill.onward:
            raise lessons.await_task(follow_now, drill.pk, action)
        spot = DrillSpot.from_json(drill.onward[str(action)])
    if is_finished(drill, spot):
        return spot
    key, lesson = lessons.lesson_at(spot, drill.holding)
    kept = ("player_id", "source", "address", "holding", "suits", "hidden", "last_street")
    fields = {name: getattr(drill, name) for name in kept}
    with transaction.atomic():
        Drill.objects.select_for_update().get(pk=drill.pk)
        following, _ = Drill.objects.get_or_create(
            previous=drill,
            lesson_key=key,
            defaults=fields | {"spot": spot.to_json(), "street": spot.public.betting.street},
        )
    look_ahead(following)
    return following, lesson


def look_ahead(drill: Drill) -> None:
    if drill.hidden and not drill.answered_at:
        follow_ahead.enqueue(drill.pk)


def hurry(drill: Drill, action: int) -> None:
    """The player has chosen, and is reading the feedback."""
    if drill.hidden and str(action) not in drill.onward:
        follow_now.enqueue(drill.pk, action)


@task(queue_name="page")
def follow_now(number: int, action: int) -> None:
    if drill := Drill.objects.filter(pk=number).first():
        _follow(Priority.PAGE, drill, action)


@task()
def follow_ahead(number: int) -> object:
    """One more option, the likeliest first, until the player answers."""
    drill = Drill.objects.filter(pk=number, answered_at=None).first()
    if not drill or not (lesson := lessons.load(drill.lesson_key)):
        return None
    chances = dict(zip(lesson.actions, lesson.probabilities[:, drill.holding], strict=True))
    if not (left := [action for action in chances if str(action) not in drill.onward]):
        return None
    _follow(Priority.BACKGROUND, drill, max(left, key=chances.__getitem__))
    return AGAIN


def _follow(priority: Priority, drill: Drill, action: int) -> None:
    deal, spot = hidden_deal(drill), DrillSpot.from_json(drill.spot)
    arguments = spot, action, deal, live_blueprint(), drill.last_street
    spot = capacity.run(priority, play_on, *arguments, key=lessons.worker_key(deal.runout))
    if not is_finished(drill, spot):
        lessons.solve(priority, spot, drill.holding)
    with transaction.atomic():
        if latest := Drill.objects.select_for_update().filter(pk=drill.pk).first():
            latest.onward[str(action)] = spot.to_json()
            latest.save(update_fields=["onward"])
