"""Review's tasks. What is left to do is in its own tables, and each run takes one short step."""

from django_tasks import task

from play.compute.capacity import BusyError, Priority, capacity
from play.compute.queue import AGAIN, unfinished
from play.review.entries import count_some
from play.review.grading import grade_one_of, grade_some, regrade_some
from play.review.importing import import_some
from play.review.luck import adjust_some
from play.review.models import Entry, Upload


def wake() -> None:
    """See that whatever is waiting gets done. Returns at once."""
    catch_up.enqueue()
    if Upload.objects.filter(done=False).exists():
        import_uploads.enqueue()


def prefer(entry: Entry) -> None:
    """Grade this hand ahead of the others: somebody is looking at it."""
    grade_opened.enqueue(entry.pk)


@task(queue_name="page")
def import_uploads() -> str | None:
    with capacity.turn(Priority.PAGE):
        imported = import_some()
    catch_up.enqueue()
    if not imported and any(upload.path.exists() for upload in Upload.objects.filter(done=False)):
        raise BusyError("another thread is importing, and may leave some of it")
    return AGAIN if imported else None


@task(queue_name="page")
def grade_opened(number: int) -> str | None:
    return AGAIN if grade_one_of(number) else None


@task()
def catch_up() -> str | None:
    return AGAIN if step() else None


def step() -> bool:
    """A little of each kind of work. False when there was none."""
    with capacity.turn(Priority.BACKGROUND):
        filled_in = [adjust_some(), count_some()]
    opened = [number for (number,) in unfinished(grade_opened)]
    # Old grades wait until there is nothing else to do.
    return grade_some(opened) or any(filled_in) or regrade_some(opened)
