from dataclasses import replace
from datetime import UTC, datetime

import pytest
from pokerkit import HandHistory

from engine.game.rules import BUTTON, FLOP
from engine.histories.money import ONE, format_money
from engine.histories.phh_writer import write_hand, write_section
from tests.engine.histories.samples import CASH, PHH, TOURNAMENT, changed, nets, random_record, read

CHECKED_DOWN = [
    "p2 cc",
    "p1 cc",
    *(step for cards in ("Ts7h2d", "Kc", "3c") for step in (f"d db {cards}", "p1 cc", "p2 cc")),
]


def hand(actions, stacks="[100, 100]", antes="[0, 0]"):
    fields = f"antes = {antes}\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = {stacks}"
    return f"variant = 'NT'\n{fields}\nactions = {['d dh p1 ????', 'd dh p2 ????', *actions]}\n"


def pokerkit_nets(text):
    *_, state = HandHistory.loads(text)
    assert not state.status
    return tuple(round(payoff * ONE) for payoff in state.payoffs)


def test_winnings_give_the_rake():
    (record,) = read(PHH)
    assert (nets(record), format_money(record.rake), record.origin.symbol) == (("2.25", "-2.50"), "0.25", "$")
    assert record.holes[BUTTON] is None


def test_winnings_of_zero_mean_unknown():
    assert nets(read(changed(PHH, "[4.75, 0]", "[0, 0]"))[0]) == ("2.50", "-2.50")


@pytest.mark.parametrize("hidden", ["p1 sm", "p1 sm ????"])
def test_whoever_does_not_show_loses(hidden):
    assert nets(read(hand([*CHECKED_DOWN, "p2 sm 5c4d", hidden]))[0]) == ("-2", "2")


def test_a_showdown_with_no_cards_and_no_result_is_not_guessed():
    assert "no result" in read(hand([*CHECKED_DOWN, "p1 sm ????", "p2 sm ????"]))[0].reason


def test_a_big_blind_ante_is_dead_money_as_in_pokerkit():
    text = hand(["p2 cbr 5", "p1 f"], antes="[0, 3]")
    assert read(text)[0].nets == pokerkit_nets(text) == (-5 * ONE, 5 * ONE)


def test_unknown_stacks_are_100_big_blinds_unless_the_betting_shows_otherwise():
    assert read(hand(["p2 f"], "[inf, inf]"))[0].stacks == (200 * ONE, 200 * ONE)
    shove = [
        "p2 cbr 6",
        "p1 cc",
        "d db Ts7h2d",
        "p1 cbr 30",
        "p2 cc",
        "p1 sm AsAh",
        "p2 sm KsKh",
        "d db 3c",
        "d db 4c",
    ]
    (record,) = read(hand(shove, "[inf, inf]"))
    assert (record.stacks, record.ending.street, nets(record)) == ((36 * ONE, 36 * ONE), FLOP, ("36", "-36"))


@pytest.mark.parametrize(
    "players",
    ["['Zo\u00eb', 'river_rat']", "[ 'Zoë', \"river_rat\", ] # two", '["Zo\\u00eb", """river_rat"""]'],
)
def test_any_spelling_of_toml_reads_the_same(players):
    assert read(changed(PHH, '["Zoë", "river_rat"]', players, "min_bet = 1", "min_bet=1.0_0")) == read(PHH)


def test_a_time_is_read_in_its_zone():
    when = "time = 05:36:33\nday = 5\nmonth = 7\nyear = 2019\ntime_zone_abbreviation = 'ET'\n"
    assert read(PHH + when)[0].origin.played_at == datetime(2019, 7, 5, 9, 36, 33, tzinfo=UTC)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"NT"', '"PO"', "not no-limit hold'em: the variant is PO"),
        ("[100, 120.25]", "[100, 100, 100]", "not heads-up: 3 players"),
        ("[100, 120.25]", "100", "starting_stacks must be a list"),
        ("[100, 120.25]", "[nan, 5]", "cannot read 'NaN'"),
        ("[100, 120.25]", "[-1, 5]", "cannot read '-1'"),
        ("[100, 120.25]", "[1e999999, 5]", "as an amount"),
        ("[100, 120.25]", "[[1], {}]", "as an amount"),
        ("[100, 120.25]", "[" * 5000, "not valid TOML"),
        ("min_bet = 1", "variant = 'NT'", "variant is given twice"),
        ("[100, 120.25]", "[100, 2e12]", "deeper than"),
        ("[0.5, 1]", "[0, 0]", "the blinds cannot be"),
        ('  "p2 f",\n', "", "cut off: river_rat is still to act"),
        ('"p2 f",\n]', '"p2 f', "cut off"),
        ("p2 f", "p3 f", "cannot read the action 'p3 f'"),
        ("cbr 3.75", "cbr 0", "the smallest bet"),
        ("cbr 3.75", "cbr 500", "the largest bet"),
        ("9s8s", "9s8s7s6s", "not hold'em"),
        ("[4.75, 0]", "[0, 4.75]", "the stated result is wrong: Zoë wins"),
        ("[4.75, 0]", "[9, 0]", "pays out 9"),
        ("winnings = [4.75, 0]", "finishing_stacks = [110, 110.25]", "the stated result"),
    ],
)
def test_a_bad_section_is_skipped_while_the_rest_load(old, new, reason):
    before, skipped, after = read(f"[1]\n{PHH}\n[2]\n{changed(PHH, old, new)}\n[3]\n{PHH}")
    assert reason in skipped.reason
    assert skipped.line == PHH.count("\n") + 3
    assert [before] == [after] == read(PHH)


def test_what_is_written_reads_back_the_same():
    records = read(CASH) + read(TOURNAMENT) + read(PHH) + [random_record(seed) for seed in range(300)]
    assert read("".join(write_section(record, place) for place, record in enumerate(records, 1))) == records


def test_pokerkit_replays_the_export_to_the_same_result():
    for record in (random_record(seed) for seed in range(150)):
        assert pokerkit_nets(write_hand(record)) == record.nets, write_hand(record)


def test_pokerkit_replays_a_muck_to_the_result_before_the_rake():
    assert pokerkit_nets(write_hand(read(CASH)[1])) == (-58 * ONE // 100, 58 * ONE // 100)


@pytest.mark.filterwarnings("ignore:There is no reason")
def test_pokerkit_replays_a_fold_to_no_bet():
    assert pokerkit_nets(write_hand(read(hand(["p2 cc", "p1 f"]))[0])) == (-2 * ONE, 2 * ONE)


def test_names_stay_text():
    names = ("a\"]\\ = '1' #", "🂡 [2]")
    text = write_hand(replace(read(PHH)[0], names=names))
    assert tuple(HandHistory.loads(text).players) == read(text)[0].names == names
    assert read(changed(PHH, "river_rat", "two\\nlines"))[0].names[1] == "two lines"
