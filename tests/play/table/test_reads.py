import pytest

from play.models import Table
from tests.play.table.seat import READ_OF_A_STATION


def hands_seen(seat):
    return seat.state["read"]["hands"]


def test_a_read_is_stored_after_each_hand_until_it_is_reset(seat):
    for count in (1, 2):
        seat.deal()
        assert hands_seen(seat) == count - 1
        seat.call_down()
        assert hands_seen(seat) == count
    seat.send(type="reset_reads")
    assert hands_seen(seat) == 0


@pytest.mark.parametrize("setting", [{"use_reads": False}, {"open_book": True}, {"opponent": "maniac"}])
def test_some_hands_teach_bluffr_nothing(seat, setting):
    seat.send(type="prefer", **setting)
    seat.deal()
    seat.call_down()
    assert seat.table.reads is None


@pytest.mark.parametrize("use_reads", [True, False])
def test_a_read_bends_the_mix_and_says_why_unless_it_is_switched_off(seat, use_reads):
    Table.objects.update(reads=READ_OF_A_STATION)
    seat.send(type="prefer", use_reads=use_reads)
    bent = []
    for _ in range(30 if use_reads else 4):
        seat.deal()
        bent += [decision for decision in seat.call_down().decisions if "plain_options" in decision]
        if any(decision["notes"] for decision in bent):
            break
    assert any("norm" in note for decision in bent for note in decision["notes"]) == use_reads
    assert bool(bent) == bool(seat.state["read"] and seat.state["read"]["adjustments"]) == use_reads


@pytest.mark.parametrize("change", [{"type": "reset_reads"}, {"type": "prefer", "use_reads": False}])
def test_a_read_that_is_dropped_in_mid_hand_is_shown_for_as_long_as_it_bends(seat, change):
    Table.objects.update(reads=READ_OF_A_STATION)
    seat.deal()
    adjustments = seat.state["read"]["adjustments"]
    assert adjustments
    assert seat.state["hand"]["outdated_adjustments"] is None
    seat.send(**change)
    assert seat.state["hand"]["outdated_adjustments"] == adjustments
    seat.call_down()
    assert seat.state["hand"]["outdated_adjustments"] is None


def test_a_damaged_read_starts_afresh(seat):
    Table.objects.update(reads={"version": 1, "hands": "many"})
    seat.deal()
    seat.call_down()
    assert hands_seen(seat) == 1
