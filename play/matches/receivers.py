"""The matches' part of the download of everything. Their hands are there with all the others."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.dispatch import receiver

from play.accounts.signals import gathering_data
from play.models import Player, SitAndGo


@receiver(gathering_data)
def match_files(player: Player, **_: Any) -> dict[str, Iterator[Mapping[str, Any]]]:
    return {"matches.jsonl": iter(SitAndGo.objects.filter(player=player).order_by("pk").values())}
