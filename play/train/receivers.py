"""The trainer's part of the download of everything."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from play.accounts.signals import gathering_data
from play.models import Player
from play.train.models import Drill, Mistake

_CHUNK = 500  # rows
# The rest of a deal stays out, since its hand may still be in play.
_SECRET = ("hidden", "onward")


@receiver(gathering_data)
def training_files(player: Player, **_: Any) -> dict[str, Iterator[dict[str, Any]]]:
    columns = [field.name for field in Drill._meta.concrete_fields if field.name not in _SECRET]
    answered = Drill.objects.filter(player=player, answered_at__isnull=False).order_by("pk")
    return {
        "drills.jsonl": _in_chunks(answered.values(*columns)),
        "mistakes.jsonl": _in_chunks(Mistake.objects.filter(player=player).order_by("pk").values()),
    }


def _in_chunks(rows: Any) -> Iterator[dict[str, Any]]:
    """No cursor stays open while the browser reads."""
    last = 0
    while chunk := list(rows.filter(pk__gt=last)[:_CHUNK]):
        yield from chunk
        last = chunk[-1]["id"]
