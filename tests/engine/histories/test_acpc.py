import pytest

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.rules import CALL, FOLD
from engine.game.view import Public
from engine.histories import acpc
from engine.histories.money import ONE
from engine.histories.views import public_of
from tests.engine.histories.samples import ACPC, changed, nets, random_record, read

STACKS = (20000, 20000)


def test_a_raise_is_written_as_the_total_for_the_hand():
    actions = (200, CALL, CALL, 200, CALL, CALL, 800, FOLD)
    assert acpc.read_betting("r200c/cr400c/cr1200f", STACKS) == actions
    assert acpc.write_betting(STACKS, actions) == "r200c/cr400c/cr1200f"


@pytest.mark.parametrize("text", ["", "c", "cc/", "r13721r20000c///", "cc/cc/r20000c/", "cc/cc/cc/cc"])
def test_slashes_follow_each_closed_street_and_a_called_all_in(text):
    assert acpc.write_betting(STACKS, acpc.read_betting(text, STACKS)) == text


@pytest.mark.parametrize(
    "text", ["ccc", "c/c", "f/", "fc", "r150", "r20001", "r", "k", "cc/f", "cc//", "r200c/r200", "r²"]
)
def test_bad_betting_is_refused(text):
    with pytest.raises(InputError):
        acpc.read_betting(text, STACKS)


def test_betting_reads_back_the_same():
    for public in (public_of(random_record(seed)) for seed in range(200)):
        assert (
            acpc.read_betting(acpc.write_betting(public.stacks, public.actions), public.stacks)
            == public.actions
        )


def test_an_unseen_hand_is_empty():
    holes, board = acpc.read_cards("|Kd5c/2c3c4c/9h")
    assert (holes, board) == ((None, parse_cards("Kd5c")), parse_cards("2c3c4c9h"))
    assert acpc.write_cards(holes, board) == "|Kd5c/2c3c4c/9h"


def test_a_log_gives_each_result():
    assert [nets(record) for record in read(ACPC)] == [("-400", "400"), ("-20000", "20000"), ("50", "-50")]


def test_a_logged_all_in_gives_away_a_shorter_stack():
    public = Public((5000, 5000), parse_cards("2s7h9d3cJs"), (5000, CALL))
    line = acpc.log_line(7, public, (parse_cards("KcKd"), parse_cards("AcAd")), (-5000, 5000), ("a:b", "c|d"))
    assert line == "STATE:7:r5000c///:KcKd|AcAd/2s7h9d/3c/Js:-5000|5000:a_b|c_d"
    assert read(line)[0].stacks == (5000 * ONE, 5000 * ONE)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (":-400|400:", ":400|-400:", "the stated result is wrong: south wins"),
        (":-400|400:", ":-400|300:", "do not cancel"),
        (":-400|400:north|south", ":-40", "cut off"),
        ("cr1200f", "cr1200", "cut off"),
        ("r200c/", "rc/", "not no-limit"),
        ("7c2d|", "7c2d|5h5d|", "not heads-up: 3 players"),
        ("/3s:", "/3s/5s:", "after a fold"),
    ],
)
def test_a_bad_line_is_skipped(old, new, reason):
    skipped, *rest = read(changed(ACPC, old, new))
    assert reason in skipped.reason
    assert (skipped.line, rest) == (2, read(ACPC)[1:])


def test_an_all_in_scored_by_its_expectation_keeps_that_result():
    record = read(changed(ACPC, "-20000|20000", "-13054.821|13054.821"))[1]
    assert (nets(record), record.collected) == (("-13054.821", "13054.821"), (0, 40000 * ONE))
    assert "north wins" in read(changed(ACPC, "-20000|20000", "20000|-20000"))[1].reason
