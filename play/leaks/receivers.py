"""Reports go into the download of everything, and do not outlive the imports that they were made from."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from play.accounts.signals import gathering_data
from play.leaks.models import LeakReport, Subject
from play.models import Player, Table
from play.review.models import Upload


@receiver(gathering_data)
def leak_files(player: Player, **_: Any) -> dict[str, Iterator[Mapping[str, Any]]]:
    rivals = Table.objects.filter(player=player, rival__isnull=False).values_list("rival", flat=True)
    reports = LeakReport.objects.filter(player=player).order_by("pk")
    return {"leaks.jsonl": iter(reports.values()), "rival.jsonl": iter(rivals)}


@receiver(post_delete, sender=Upload)
def forget_imported_reports(instance: Upload, **_: Any) -> None:
    LeakReport.objects.filter(player=instance.player_id).exclude(subject=Subject.HERE).delete()
