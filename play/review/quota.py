"""Asking for imported hands to be graded, within a daily quota."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils import timezone

from play.models import Player
from play.review.background import wake
from play.review.models import Entry, GradingRequest

_PERIOD = timedelta(days=1)


def quota_left(player: Player) -> int:
    recent = GradingRequest.objects.filter(player=player, at__gt=timezone.now() - _PERIOD)
    used: int = recent.aggregate(hands=Sum("hands", default=0))["hands"]
    return max(int(settings.LIMITS.graded_imports_per_day) - used, 0)


def gradable(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.filter(grading__in=(Entry.Grading.NOT_ASKED, Entry.Grading.FAILED), holding__isnull=False)


@transaction.atomic
def request_grades(player: Player, entries: QuerySet[Entry]) -> int:
    """Queue the first hands that are not graded, as many as the quota allows. Returns how many."""
    Player.objects.select_for_update().get(pk=player.pk)
    numbers = list(gradable(entries).values_list("pk", flat=True)[: quota_left(player)])
    if queued := Entry.objects.filter(player=player, pk__in=numbers).update(grading=Entry.Grading.QUEUED):
        GradingRequest.objects.create(player=player, hands=queued)
        transaction.on_commit(wake)
    return queued
