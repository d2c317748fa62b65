"""Grading an answer. Only the first to each drill is kept, counts for the rating, or moves a mistake."""

from django.db import transaction
from django.utils import timezone

from engine.drills.lesson import Lesson
from engine.drills.rating import rated
from engine.errors import InputError
from play.review.models import Mark
from play.train import mistakes, onward
from play.train.models import Drill


def answer(drill: Drill, lesson: Lesson, action: int) -> tuple[int, bool]:
    """Returns the action that stands, and whether this was the first answer. A daily spot has no second."""
    if action not in lesson.actions:
        raise InputError("that is not one of the options")
    grade = lesson.grade(drill.holding, action)
    mark = Mark[grade.grade.upper()]
    outcome = {
        "action": action,
        "mark": mark,
        "loss": grade.loss,
        "graded": rated(grade, lesson.public.betting),
    }
    with transaction.atomic():
        unanswered = Drill.objects.filter(pk=drill.pk, answered_at=None)
        is_first = bool(unanswered.update(answered_at=timezone.now(), **outcome))
        drill.refresh_from_db()
        if is_first and drill.mistake:
            mistakes.review(drill.mistake, drill, mark)
        elif is_first and mark >= mistakes.RETURNING and drill.source != Drill.Source.REPLAY:
            mistakes.repeat(drill, action)
    onward.hurry(drill, action)
    return drill.action if drill.day and drill.action in lesson.actions else action, is_first
