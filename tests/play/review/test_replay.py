import pytest

from engine.cards.holdings import STARTING_HAND_NAMES
from engine.histories.views import to_chips
from play.review import range_frames
from play.review.replay import frames
from tests.engine.histories.samples import CASH, TOURNAMENT, random_record, read


def replay(record):
    return frames(record, record.hero, record.names)


def test_each_step_has_its_pot_odds_and_equity():
    facing_shove = replay(read(CASH)[0])[7]
    assert (facing_shove["toCall"], facing_shove["potOdds"]) == (7750, 7750 / 20000)
    # An open-ended straight draw has eight outs among 44 cards.
    assert facing_shove["equity"] == pytest.approx(36 / 44)


def test_an_all_in_is_run_out_a_street_at_a_time_with_the_antes_in_the_pot():
    scenes = [frame["scene"] for frame in replay(read(TOURNAMENT)[1])]
    assert [(len(scene["board"]), scene["pot"]) for scene in scenes] == [(0, 80), (3, 80), (4, 80), (5, 80)]
    assert [scene["result"] for scene in scenes] == [None, None, None, {"text": "Split pot", "net": 0}]


def test_the_last_frame_shows_the_muck_and_the_rake():
    log = [line["text"] for line in replay(read(CASH)[1])[-1]["scene"]["log"]]
    assert log[-3:] == ["river_rat mucks", "Zoë shows", "Zoë wins the pot: 4.64, less 0.2 of rake"]


def test_any_hand_replays_to_its_result():
    for record in map(random_record, range(150)):
        *before, last = (frame["scene"] for frame in replay(record))
        assert last["result"]["net"] == to_chips(record, record.nets[record.hero])
        assert sum("pot" in line["text"] for line in last["log"]) == 1
        assert not any(scene["result"] for scene in before)


def test_a_forfeit_replays_as_a_fold(signed_in, player, finished_hand):
    hand = finished_hand(player, seat=0, actions=[0, -1], board="", net=-100)
    scene = signed_in.get(f"/hands/{hand.pk}/").context["data"]["frames"][-1]["scene"]
    assert [line["text"] for line in scene["log"][-2:]] == ["Hero folds", "Bluffr wins the pot: 2"]


def test_each_street_with_a_decision_opens_in_study(signed_in, player, finished_hand):
    hand = finished_hand(player, actions=[250, 0, 9750, 0])
    links = signed_in.get(f"/hands/{hand.pk}/").context["data"]["study"]
    assert {street: signed_in.get(link).status_code for street, link in links.items()} == {0: 302, 1: 302}


def test_ranges_start_whole_and_narrow_with_the_betting(signed_in, player, finished_hand, monkeypatch):
    monkeypatch.setattr(range_frames, "_PATIENCE", 300)
    hand = finished_hand(player, actions=[250, 900, -1], board="", net=-250)
    first, _, facing_3_bet, _ = signed_in.get(f"/hands/{hand.pk}/ranges/").json()["frames"]
    assert first["grids"] == [[1] * 169] * 2
    assert first["equity"] == pytest.approx(0.6532, abs=0.0001)
    three_bets = dict(zip(STARTING_HAND_NAMES, facing_3_bet["grids"][0], strict=True))
    assert three_bets["KK"] > 5 * three_bets["72o"]
