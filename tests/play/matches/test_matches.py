import io
import json
import random
import zipfile
from itertools import pairwise, product

import pytest
from django.utils import timezone

from engine.errors import InputError
from engine.game import rules
from engine.game.sit_and_go import CHIPS_IN_PLAY
from engine.histories.export import Export
from engine.histories.files import read_stream
from play.hands.opponents import OPPONENTS
from play.matches.wins import records, results_of
from play.models import Hand, SitAndGo
from play.review import importing
from play.review.luck import adjust_some
from play.review.models import Entry
from play.review.records import record_for
from play.review.removal import delete_account
from play.review.replay import frames
from tests.play.routes import body_of
from tests.play.table.seat import READ_OF_A_STATION
from tests.play.train.conftest import grade_all


def play_out(seat, choose=lambda betting: rules.CALL):
    """One hand."""
    seat.deal()
    seat.let_opponent_play()
    while not seat.table.hand.finished_at:
        seat.play(choose(seat.betting))
        seat.let_opponent_play()
    return seat.table.hand


def shove(betting):
    return rules.max_raise_to(betting) if rules.can_raise(betting) else rules.CALL


def fold(betting):
    return rules.FOLD if rules.to_call(betting) else rules.CALL


def finish(seat, choose=shove):
    while not seat.table.match.outcome:
        play_out(seat, choose)
    return seat.table.match


def read_back(client, match, name):
    text = body_of(client.get(f"/matches/{match.pk}/export/", {"format": name}))
    return text.decode(), list(read_stream(io.BytesIO(text), f"match.{Export(name).suffix()}"))


@pytest.mark.parametrize("antes", [False, True])
def test_stacks_carry_over_and_blinds_rise_until_one_player_has_the_chips(seat, sit_down, antes):
    sit_down(antes=antes)
    for _ in range(9):
        play_out(seat, fold)
    assert (seat.state["match"]["level"], seat.state["match"]["is_new_level"]) == (2, True)
    match = finish(seat)
    hands = list(match.hands.order_by("pk"))
    assert [hand.big_blind for hand in hands[:9]] == [1200] * 8 + [1600]
    assert (hands[0].stacks, hands[0].ante) == ([2500, 2500], 10 * antes)
    for hand, following in pairwise(hands):
        left = (hand.stacks[hand.seat] + hand.net) * hand.big_blind
        assert abs(following.stacks[following.seat] * following.big_blind - left) < following.big_blind
        assert (sum(following.stacks) * following.big_blind, following.seat) == (
            100 * CHIPS_IN_PLAY,
            1 - hand.seat,
        )
    assert (match.chips, match.outcome) == ((CHIPS_IN_PLAY, "won") if hands[-1].net > 0 else (0, "lost"))
    with pytest.raises(InputError, match="this match is over"):
        seat.deal()


# At a big blind of 10,000 one of the engine's chips is 100 of the match's.
LATE = {"hands_played": 72}
SHORT = (1, 10, 11, 50, 60, 61, 100, 110, 111, 199)


@pytest.mark.parametrize("antes", [False, True])
def test_any_short_stack_is_dealt_paid_replayed_and_read_back(seat, sit_down, signed_in, antes):
    dice, opponents = random.Random(0), list(OPPONENTS)
    for short, place in product(SHORT, (0, 1)):
        chips = dice.choice([100 * short, CHIPS_IN_PLAY - 100 * short])
        match = sit_down(antes=antes, chips=chips, first_seat=place, opponent=dice.choice(opponents), **LATE)
        hand = play_out(seat, dice.choice([shove, fold]))
        state, record = seat.state, record_for(hand)
        assert (min(hand.stacks), abs(hand.net) <= short) == (short, True)
        assert state["hand"]["scene"]["result"]["net"] == hand.net  # our rules agree with PokerKit
        assert state["match"]["chips"][0] == chips + 100 * hand.net
        assert frames(record, place, record.names)[-1]["scene"]["result"]["net"] == hand.net
        for name in Export:
            (read,) = read_back(signed_in, match, name)[1]
            assert (read.fingerprint, read.stacks, read.nets) == (
                record.fingerprint,
                record.stacks,
                record.nets,
            )
        SitAndGo.objects.update(finished_at=timezone.now())


def test_a_blind_that_puts_a_player_all_in_ends_the_hand_at_the_deal(seat, sit_down):
    sit_down(chips=4000, antes=True, **LATE)
    hand = seat.deal()
    assert (hand.actions, len(hand.board), hand.net in (-40, 0, 40)) == ([], 10, True)
    told = [line["text"] for line in seat.state["hand"]["scene"]["log"]]
    assert told[1:4] == ["Each antes 0.1", "You post 0.3, all-in", "Bluffr posts 1"]
    adjust_some()
    entry = Entry.objects.get()
    assert -40 < entry.all_in_net == entry.luck_net < 40


def test_a_decision_under_one_big_blind_is_graded(seat, sit_down, patient_search):
    sit_down(chips=CHIPS_IN_PLAY - 9000, antes=True, **LATE)
    hand = play_out(seat, fold)
    grade_all()
    graded = hand.entry.graded.get()
    assert (hand.stacks, hand.net, graded.move) == ([90, 510], -60, "fold")
    assert graded.loss > 10  # any two cards call 0.3 to win 1.5


def test_without_search_the_book_answers_a_preflop_with_antes(seat, sit_down):
    sit_down(antes=True, first_seat=0)
    assert play_out(seat, fold).decisions[0]["source"] == "blueprint"


def test_a_cash_hand_and_a_match_wait_for_each_other(seat, signed_in):
    cash = seat.deal()
    assert signed_in.post("/matches/", {"structure": "turbo", "opponent": "bluffr"})["Location"] == "/"
    play_out(seat, fold)
    waiting = seat.deal()
    assert (waiting.kind, sum(waiting.stacks)) == (Hand.Kind.MATCH, 15_000)
    signed_in.post("/matches/cash/")
    assert (seat.table.hand, seat.state["match"]) == (cash, None)
    seat.play(rules.FOLD)
    assert seat.state["totals"] == {"hands": 1, "net": -50}
    assert signed_in.get("/hands/results/").context["hands"] == 1

    again = signed_in.post("/matches/", {"structure": "deep", "opponent": "bluffr"}, follow=True)
    assert ("finish or resign" in again.text, SitAndGo.objects.count(), seat.table.hand) == (True, 1, waiting)


def test_the_lobby_refuses_unknown_terms_and_hides_a_strangers_match(signed_in, stranger):
    refused = signed_in.post("/matches/", {"structure": "glacial", "opponent": "nobody"})
    assert (refused.status_code, refused.text.count("not one of the available choices")) == (400, 2)
    assert "no match in progress" in signed_in.post("/matches/resume/", follow=True).text
    theirs = SitAndGo.objects.create(player=stranger, structure="hyper", first_seat=0)
    for address in (f"{theirs.pk}/", f"{theirs.pk}/export/", f"{10**30}/"):
        assert signed_in.get(f"/matches/{address}").status_code == 404


def test_the_read_rests_when_stacks_are_short_or_there_are_antes(seat, sit_down):
    for terms, learns in (({}, True), ({"antes": True}, False), ({"chips": 23_000}, False)):
        sit_down(**terms)
        type(seat.table).objects.update(reads=READ_OF_A_STATION)
        assert play_out(seat, fold).bluffr_setup.uses_reads == learns
        assert seat.table.reads["hands"] == READ_OF_A_STATION["hands"] + learns
        SitAndGo.objects.update(finished_at=timezone.now())


def test_the_record_takes_out_luck_counts_a_resignation_and_leaves_out_assisted_matches(
    seat, sit_down, player, finished_hand, signed_in
):
    won = sit_down(chips=CHIPS_IN_PLAY, hands_played=1, finished_at=timezone.now())
    # Seven-deuce beats aces, with the 12.6% that it has.
    cards = {"hole": "7c2d", "opponent_hole": "AhAs", "board": "7d7h3sJc9s", "actions": [2500, 0]}
    finished_hand(player, match=won, big_blind=1200, stacks=[2500, 2500], net=2500, kind="match", **cards)
    for is_open in (False, True):
        sit_down(structure="deep")
        seat.send(type="prefer", open_book=is_open)
        with pytest.raises(InputError, match="has not begun"):
            seat.send(type="leave")
        seat.deal()
        seat.send(type="leave")
        assert seat.state["match"]["outcome"] == "resigned"
    adjust_some()

    whole, deep, hyper = records(results_of(player.matches.all()))
    assert (whole.matches, whole.rates[0].wins, deep.name) == (2, 1, "Deep against Bluffr")
    unlucky_deal = (0.5 - 0.126) * 200 / 5000  # on the blinds' pot
    assert [rate.wins for rate in hyper.rates] == pytest.approx([1, 0.126, 0.126 + unlucky_deal], abs=0.001)
    assert "Hyper against Bluffr" in signed_in.get("/matches/").text
    graph = signed_in.get(f"/matches/{won.pk}/").context["chart"]
    assert graph.lines[0] == "0.0,500.0 1000.0,0.0"


def test_a_match_exports_as_a_tournament_that_imports_again(
    seat, sit_down, signed_in, player, stranger, settings, tmp_path
):
    settings.BLUFFR_HOME = tmp_path
    sit_down(antes=True)
    match = finish(seat)
    text, hands = read_back(signed_in, match, "pokerstars")
    assert f"Tournament #{match.pk}, Freeroll Hold'em No Limit - Match Round I, Level I (600/1200)" in text
    assert "Hero: posts the ante 120" in text
    assert text.count("wins the tournament") == 1
    assert f"{'Hero' if match.outcome == 'won' else 'Bluffr'} wins the tournament" in text

    for owner, counts in ((player, (0, len(hands))), (stranger, (match.hands_played, 0))):
        upload = importing.accept(owner, io.BytesIO(text.encode()), "match.txt", "")
        while importing.import_some():
            pass
        upload.refresh_from_db()
        assert (upload.added, upload.known, upload.skipped) == (*counts, 0)
    nets = [list(who.entries.order_by("pk").values_list("net", "stake")) for who in (player, stranger)]
    assert nets[0] == nets[1]


def test_matches_are_in_the_download_and_go_with_the_account(seat, sit_down, signed_in, player):
    match = sit_down()
    play_out(seat, fold)
    secret = seat.deal().server_seed
    with zipfile.ZipFile(io.BytesIO(body_of(signed_in.get("/hands/data/download/")))) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert json.loads(files["matches.jsonl"])["chips"] == 29_400
    assert json.loads(files["hands.jsonl"])["match"] == match.pk
    assert (f"Tournament #{match.pk}" in files["hands.phhs"], secret in str(files)) == (True, False)
    delete_account(player)
    assert (SitAndGo.objects.count(), Hand.including_unfinished.count()) == (0, 0)


def test_the_cash_table_deals_from_five_big_blinds(seat):
    seat.send(type="sync")
    with pytest.raises(InputError, match="depth"):
        seat.send(type="prefer", depth=4)
    seat.send(type="prefer", depth=5)
    assert play_out(seat).stacks == [500, 500]
