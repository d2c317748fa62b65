import pytest

from play.models import SitAndGo
from play.table.service import sit_at
from tests.play.table.seat import Seat


@pytest.fixture
def seat(player):
    return Seat(player)


@pytest.fixture
def sit_down(player):
    """Seat the player at a match, which may be well under way. By default they have the button."""

    def start(**fields):
        match = SitAndGo.objects.create(player=player, **{"structure": "hyper", "first_seat": 1} | fields)
        sit_at(player.pk, match)
        return match

    return start
