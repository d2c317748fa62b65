"""Lessons in the database, so that a drill is dealt and graded without any solving."""

import hashlib
import json
from typing import Any

from django.db.models import Q
from django_tasks import task
from django_tasks.base import Task

from engine.drills.lesson import LESSON_FORMAT, Lesson, solve_lesson
from engine.drills.spots import DrillSpot
from engine.errors import InputError
from play.compute.capacity import Priority, capacity
from play.compute.queue import find
from play.models import Player
from play.review.grading import GRADE_FORMAT
from play.train.days import today
from play.train.models import Mistake, Posed, StoredLesson
from play.versions.blueprints import live_blueprint, live_name

MOST_LESSONS = 600  # about 100 kB each

_FORMAT = f"{LESSON_FORMAT} "


class NotReadyError(Exception):
    """It is being solved: ask again."""


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def version() -> str:
    return f"{_FORMAT}{GRADE_FORMAT} {live_name()}"


def lesson_key(spot: DrillSpot, holding: int | None = None, played: int | None = None) -> str:
    return digest(version(), spot.to_json(), holding, played)


def worker_key(board: tuple[int, ...]) -> int:
    """One flop's solves go to one worker, which has those of the earlier streets."""
    return hash(board[:3])


def load(key: str) -> Lesson | None:
    stored = StoredLesson.objects.filter(pk=key, version__startswith=_FORMAT).first()
    if stored and stored.used_on != today():
        StoredLesson.objects.filter(pk=key).update(used_on=today())
    return Lesson.from_bytes(bytes(stored.numbers)) if stored else None


def store(key: str, lesson: Lesson, owner: Player | None = None) -> None:
    fields = {"owner": owner, "version": version(), "numbers": lesson.to_bytes(), "used_on": today()}
    StoredLesson.objects.bulk_create([StoredLesson(key, **fields)], ignore_conflicts=True)
    if (excess := StoredLesson.objects.count() - MOST_LESSONS) > 0:
        needed = Q(owner__isnull=False, key__in=Mistake.objects.values("lesson_key")) | Q(key=key)
        stale = StoredLesson.objects.exclude(needed).order_by("used_on").values_list("pk", flat=True)
        StoredLesson.objects.filter(pk__in=list(stale[:excess])).only("pk").delete()


def solve(
    priority: Priority, spot: DrillSpot, holding: int | None = None, played: int | None = None
) -> tuple[str, Lesson]:
    """For a task: this waits for the solve, unless it is stored."""
    key = lesson_key(spot, holding, played)
    if not (lesson := load(key)):
        arguments = spot, live_blueprint(), holding, [] if played is None else [played]
        lesson = capacity.run(priority, solve_lesson, *arguments, key=worker_key(spot.public.board))
        store(key, lesson)
    return key, lesson


@task(queue_name="page")
def solve_now(spot: dict[str, Any], holding: int | None, played: int | None) -> None:
    solve(Priority.PAGE, DrillSpot.from_json(spot), holding, played)


@task()
def solve_ahead(spot: dict[str, Any], holding: int | None, played: int | None) -> None:
    solve(Priority.BACKGROUND, DrillSpot.from_json(spot), holding, played)


def lesson_at(spot: DrillSpot, holding: int | None = None, played: int | None = None) -> tuple[str, Lesson]:
    key = lesson_key(spot, holding, played)
    if lesson := load(key):
        return key, lesson
    if spot.given:
        raise InputError("that Study solve is no longer kept: open it in Study again")
    raise await_task(solve_now, spot.to_json(), holding, played)


def lesson_of(posed: Posed) -> tuple[str, Lesson]:
    """The one that it was posed from, or else the same spot solved again."""
    if lesson := load(posed.lesson_key):
        return posed.lesson_key, lesson
    return lesson_at(DrillSpot.from_json(posed.spot), posed.holding, getattr(posed, "wrong", None))


def await_task(work: Task[..., Any], *arguments: Any) -> Exception:
    """Start a task unless it is under way, and give what to raise. A task that gives up returns why."""
    ticket = find(work, *arguments)
    if ticket and ticket.state == "failed":
        return InputError("this spot could not be solved")
    if ticket and ticket.state == "done" and isinstance(ticket.result, str):
        return InputError(ticket.result)
    if not ticket or ticket.state == "done":
        work.enqueue(*arguments)
    return NotReadyError()
