import pytest

from play.table.service import find_table
from tests.play.table.seat import Seat


@pytest.fixture
def seat(player):
    find_table(player.pk)  # as connecting does
    return Seat(player)
