import pytest

from engine.game.sit_and_go import BIG_BLINDS, CHIPS_IN_PLAY, STRUCTURES, colour_up, match_chips


def test_the_structures_start_at_their_depths():
    assert {key: one.depth for key, one in STRUCTURES.items()} == {"hyper": 25, "turbo": 75, "deep": 150}


@pytest.mark.parametrize("big_blind", BIG_BLINDS)
def test_colouring_up_loses_no_chip_and_puts_nobody_out(big_blind):
    for chips in (1, 2, 29_999, 41_234, CHIPS_IN_PLAY - 1):
        own, other = (match_chips(stack, big_blind) for stack in colour_up(chips, big_blind))
        assert (own + other, min(own, other) > 0) == (CHIPS_IN_PLAY, True)
        assert abs(own - chips) < big_blind / 100
        assert colour_up(own, big_blind) == colour_up(chips, big_blind)
