"""The daily ten: the same spots for everybody on the server, with one try at each."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Q, QuerySet, Sum
from django_tasks import task

from engine.drills.drawing import draw_holding, draw_suits
from engine.drills.kinds import Topic
from engine.errors import InputError
from engine.game.words import format_big_blinds
from play.compute.capacity import Priority
from play.compute.queue import AGAIN
from play.models import Player
from play.review.models import Mark
from play.train import lessons
from play.train.days import today
from play.train.models import DailySpot, Drill
from play.train.stock import new_lesson

# For each place, the kinds that it may be. The quickest to solve come first.
PLACES = (
    ("open", "vs-limp", "push-fold"),
    ("vs-open",),
    ("vs-3-bet", "vs-4-bet", "vs-limp-raise"),
    ("flop-barrel",),
    ("vs-c-bet",),
    ("flop-vs-raise", "turn-lead"),
    ("turn-barrel",),
    ("turn-vs-bet",),
    ("river-barrel", "river-lead"),
    ("river-vs-bet",),
)
RIGHT = Mark.GOOD  # or better scores a point

_SQUARES = dict(zip(Mark, "🟩🟩🟨🟧🟥", strict=True))
_LISTED = 50  # players


class DailyScore(NamedTuple):
    player: int
    name: str
    right: int
    loss: float


class DailyResult(NamedTuple):
    day: date
    marks: list[Mark]  # so far
    loss: float
    streak: int  # days

    @property
    def is_done(self) -> bool:
        return len(self.marks) == len(PLACES)

    @property
    def right(self) -> int:
        return sum(mark <= RIGHT for mark in self.marks)

    @property
    def text(self) -> str:
        """To paste anywhere. It gives no answer away."""
        return (
            f"Bluffr daily ten, {self.day}: {self.right}/{len(PLACES)}\n"
            f"{''.join(_SQUARES[mark] for mark in self.marks)}\n"
            f"EV loss {format_big_blinds(self.loss)} bb, {self.streak}-day streak"
        )


def _answered() -> QuerySet[Drill]:
    return Drill.objects.filter(day__isnull=False, answered_at__isnull=False)


def result_of(player: Player) -> DailyResult:
    own = _answered().filter(player=player)
    answers = list(own.filter(day=today()).order_by("place").values_list("mark", "loss"))
    finished = own.values("day").annotate(spots=Count("pk")).filter(spots=len(PLACES))
    days = streak([row["day"] for row in finished], today())
    return DailyResult(today(), [Mark(mark) for mark, _ in answers], sum(loss for _, loss in answers), days)


def streak(finished: Sequence[date], day: date) -> int:
    """Days in a row up to this one, or up to yesterday while this one can still be finished."""
    days, count = set(finished), 0
    last = day if day in days else day - timedelta(1)
    while last - timedelta(count) in days:
        count += 1
    return count


def scores() -> list[DailyScore]:
    """Of those who have finished today and asked to be listed: by points, and then by EV loss."""
    rows = (
        _answered()
        .filter(day=today(), player__listing__isnull=False)
        .values_list("player", "player__username", "player__is_guest")
        .annotate(spots=Count("pk"), right=Count("pk", filter=Q(mark__lte=RIGHT)), lost=Sum("loss"))
        .filter(spots=len(PLACES))
        .order_by("-right", "lost", "player")
    )
    return [
        DailyScore(player, f"Guest {player}" if is_guest else name, right, loss)
        for player, name, is_guest, _, right, loss in rows[:_LISTED]
    ]


def spot_at(place: int) -> DailySpot:
    """Today's."""
    if chosen := DailySpot.objects.filter(day=today(), place=place).first():
        return chosen
    raise lessons.await_task(choose_now, today().isoformat(), place)


def prepare() -> None:
    """Choose today's ahead, and then tomorrow's."""
    if _unchosen():
        choose_ahead.enqueue()


def _unchosen() -> list[tuple[date, int]]:
    chosen = set(DailySpot.objects.filter(day__gte=today()).values_list("day", "place"))
    wanted = ((today() + timedelta(ahead), place) for ahead in (0, 1) for place in range(len(PLACES)))
    return [one for one in wanted if one not in chosen]


@task(queue_name="page")
def choose_now(day: str, place: int) -> None:
    _choose(Priority.PAGE, date.fromisoformat(day), place)


@task()
def choose_ahead() -> object:
    DailySpot.objects.filter(day__lt=today() - timedelta(1)).delete()
    for day, place in _unchosen()[:1]:
        _choose(Priority.BACKGROUND, day, place)
    return AGAIN if _unchosen() else None


def _choose(priority: Priority, day: date, place: int) -> None:
    """From a lesson of its own, which no other drill shows beforehand. It stays unchosen if none is found."""
    if DailySpot.objects.filter(day=day, place=place).exists():
        return
    dice = np.random.default_rng()
    try:
        key, lesson = new_lesson(priority, Topic(str(dice.choice(PLACES[place]))))
    except InputError:
        return
    posed = {"spot": lesson.spot.to_json(), "lesson_key": key, "suits": draw_suits(dice)}
    DailySpot.objects.get_or_create(
        day=day, place=place, defaults=posed | {"holding": draw_holding(lesson, dice)}
    )
