from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from play.accounts.access import create_guest
from play.models import Hand, Player
from play.table.service import find_table


def last_seen(player, days_ago):
    player.last_seen = timezone.now() - timedelta(days=days_ago)
    player.save()
    return player


def test_only_guests_who_stayed_away_go_and_their_hands_with_them(player, finished_hand):
    gone, recent = last_seen(create_guest(), 91), last_seen(create_guest(), 89)
    for each in (gone, recent, last_seen(player, 1000)):
        finished_hand(each)
    table = find_table(gone.pk)
    table.hand = finished_hand(gone)
    table.save()
    Hand.objects.create(player=gone, seat=0, stacks=[2000, 2000])

    assert call_command("remove_abandoned_guests", "--dry-run") == "Abandoned guests: 1. None was removed."
    assert Player.objects.count() == 3
    assert call_command("remove_abandoned_guests") == "Abandoned guests removed: 1."
    assert {hand.player for hand in Hand.including_unfinished.all()} == {recent, player}
    call_command("remove_abandoned_guests", "--days", "1")
    assert list(Player.objects.all()) == [player]


@pytest.mark.parametrize("days", ["0", "-5", "9" * 20])
def test_a_span_that_makes_no_sense_is_refused(days):
    with pytest.raises(CommandError, match="--days must be from 1"):
        call_command("remove_abandoned_guests", f"--days={days}")
