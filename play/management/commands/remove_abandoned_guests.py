"""`bluffr manage remove_abandoned_guests`"""

from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db.models import QuerySet
from django.utils import timezone

from play.models import Player
from play.review.removal import delete_account

_DAYS = 90
_MOST_DAYS = 36_500


class Command(BaseCommand):
    help = "Delete guests who have not come back, with all that they stored. Accounts are never touched."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=_DAYS, help=f"Absent for this long (default {_DAYS})."
        )
        parser.add_argument("--dry-run", action="store_true", help="Only count them.")

    def handle(self, *_: Any, days: int, dry_run: bool, **options: Any) -> str:
        if not 1 <= days <= _MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {_MOST_DAYS:,}", returncode=2)
        guests = abandoned_guests(days)
        if dry_run:
            return f"Abandoned guests: {guests.count():,}. None was removed."
        removed = 0
        for number in list(guests.values_list("pk", flat=True)):
            # Asked again, because this takes a while and a guest may come back or sign up meanwhile.
            if guest := guests.filter(pk=number).first():
                delete_account(guest)
                removed += 1
        call_command("clearsessions")
        return f"Abandoned guests removed: {removed:,}."


def abandoned_guests(days: int) -> QuerySet[Player]:
    since = timezone.now() - timedelta(days=days)
    return Player.objects.filter(is_guest=True, is_staff=False, last_seen__lt=since)
