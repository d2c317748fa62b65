"""Making a report, in the background."""

from contextlib import suppress

from django.db.models import Count, Max
from django_tasks import task

from engine.leaks.report import find_leaks
from engine.search.study import StoppedError
from play.compute import queue
from play.compute.capacity import Priority, capacity
from play.leaks.hands import entries_of, seen_hands
from play.leaks.links import drill_address, study_address
from play.leaks.models import REPORT_FORMAT, LeakReport, Subject
from play.versions.blueprints import live_blueprint


@task()
def make_report(number: int) -> None:
    if not (report := LeakReport.objects.filter(pk=number).first()):
        return
    counts = entries_of(report).aggregate(hands=Count("pk"), last_hand=Max("pk", default=0))
    blueprint, own = live_blueprint(), report.subject != Subject.OPPONENT
    with capacity.turn(Priority.BACKGROUND):
        hands = seen_hands(report)
    with suppress(StoppedError):
        findings, model, counters = capacity.run(
            Priority.BACKGROUND, find_leaks, blueprint, hands, own, 0, watch=queue.report
        )
        with capacity.turn(Priority.BACKGROUND):
            for leak, counter in zip(findings["leaks"], counters, strict=True):
                assert model
                leak["study"] = study_address(model, blueprint, counter.example)
                leak["drill"] = drill_address(leak["spot"], leak["counter"]["stack"])
        LeakReport.objects.filter(pk=number).update(
            format=REPORT_FORMAT, findings=findings, model=model and model.to_json(), **counts
        )


def is_sound(report: LeakReport) -> bool:
    """Whether it has been made, and all of its hands are still there."""
    if report.findings is None or report.format != REPORT_FORMAT:
        return False
    return entries_of(report).filter(pk__lte=report.last_hand).count() == report.hands
