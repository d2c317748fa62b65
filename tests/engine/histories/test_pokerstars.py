import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from pokerkit import HandHistory

from engine.cards.deck import format_cards
from engine.game.rules import BIG_BLIND_SEAT, BUTTON, CALL, FOLD
from engine.histories.money import ONE, format_money
from engine.histories.pokerstars_writer import write_hand
from engine.histories.record import Skipped
from tests.engine.histories.samples import (
    ACPC,
    CASH,
    FIRST_CASH,
    SECOND_CASH,
    TOURNAMENT,
    changed,
    nets,
    random_record,
    read,
)


def test_a_cash_hand_keeps_its_money_cards_and_time():
    record = read(CASH)[0]
    assert record.names == ("Zoë", "river_rat")
    assert (nets(record), format_money(record.rake)) == (("1998.50", "-2000"), "1.50")
    assert [format_cards(hole) for hole in record.holes] == ["AhKd", "Tc8c"]
    assert format_cards(record.board) == "Ks7d2c9h3s"
    assert record.hero == BIG_BLIND_SEAT
    assert record.origin.played_at == datetime(2024, 3, 9, 20, 15, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("stamp", "hour"),
    [
        *(("03/09 21:15:04 CET", 20), ("07/09 21:15:04 CET", 19), ("07/09 21:15:04 CEST", 19)),
        *(
            ("07/09 9:15:04 EDT", 13),
            ("03/09 9:15:04 PT", 17),
            ("03/09 21:15:04 MSK", 18),
            ("03/09 21:15:04", 21),
        ),
    ],
)
def test_a_time_is_read_in_its_own_zone(stamp, hour):
    (record,) = read(changed(FIRST_CASH, "03/09 21:15:04 CET [2024/03/09 15:15:04 ET]", stamp))
    assert record.origin.played_at == datetime(2024, int(stamp[:2]), 9, hour, 15, 4, tzinfo=UTC)


def test_a_time_in_an_unknown_zone_is_not_guessed():
    (record,) = read(changed(FIRST_CASH, "CET [2024/03/09 15:15:04 ET]", "XYZ"))
    assert record.origin.played_at is None


def test_a_zoom_hand_in_euros_gives_mucked_cards_from_the_summary():
    record = read(CASH)[1]
    assert (record.origin.symbol, nets(record)) == ("€", ("-0.58", "0.53"))
    assert (format_cards(record.holes[0]), record.mucker, record.hero) == ("8c3c", BIG_BLIND_SEAT, BUTTON)


def test_a_tournament_counts_antes_and_a_blind_that_is_all_in_for_less():
    steal, split = read(TOURNAMENT)
    assert (steal.big_blind, nets(steal)) == (100 * ONE, ("-110", "110"))
    assert (split.actions, nets(split)) == ((), ("0", "0"))


@pytest.mark.parametrize("symbol", ["", "£", "₹", "R$"])
def test_play_money_and_any_currency(symbol):
    (record,) = read(changed(FIRST_CASH, "$", symbol, " USD", ""))
    assert (record.origin.symbol, nets(record)) == (symbol, ("1998.50", "-2000"))


@pytest.mark.parametrize(
    ("thousands", "point"), [(",", "."), (".", ","), (" ", ","), ("\xa0", ","), ("'", ".")]
)
def test_thousands_separators(thousands, point):
    text = re.sub(r"(\$\d+)\.(\d\d)", rf"\1{point}\2", FIRST_CASH)
    assert read(re.sub(r"\$(\d)(\d{3})", rf"$\1{thousands}\2", text)) == read(FIRST_CASH)


def test_thousands_separators_in_the_blinds():
    scaled = re.sub(r"(?<=[ (/])(\d+0)(?=[ )/\n])", lambda found: f"{100 * int(found[1]):,}", TOURNAMENT)
    assert "(5,000/10,000)" in scaled
    assert [nets(record) for record in read(scaled)] == [("-11000", "11000"), ("0", "0")]


@pytest.mark.parametrize(
    "name",
    [
        *("a: b", "Zoë: folds", "Zoë 2", "Z", "x (1) [2]", "Seat 1", "($5 in chips)", "<b>&", "calls $5"),
        *("Dealt to Zoë", "*** FLOP ***", "Hand cancelled", "Zoë collected", "Total pot", "Board", "玩家"),
        *(
            'x said, "y"',
            "a PokerStars Hand #5: x",
            "PokerStars Hand #5: x",
            "a ($5 in chips)",
            "> x",
            "won (5)",
        ),
        *(
            "Poker Hand #5: x",
            "Bovada Hand #5",
            "a: shows [Ah Kd]",
            "Winamax Poker - x",
            "Game started at: 1",
        ),
    ],
)
def test_odd_screen_names(name):
    for old in ("river_rat", "Zoë"):
        expected = [
            replace(one, names=tuple(name if n == old else n for n in one.names)) for one in read(CASH)
        ]
        assert read(changed(CASH, old, name)) == expected
        assert read("".join(map(write_hand, expected))) == expected


@pytest.mark.parametrize(
    "chat",
    [
        'river_rat said, "Zoë: folds"',
        'river_rat said, "*** SUMMARY ***"',
        'Zoë said, "PokerStars Hand #9: Hold\'em No Limit ($1/$2)"',
        'lurker [observer] said, "Seat 3: me ($5 in chips)"',
        'Zoë said, "Zoë collected $9 from pot"',
        "river_rat has timed out",
        "Zoë is disconnected",
        "newcomer joins the table at seat #3",
    ],
)
def test_chat_and_notices_change_nothing(chat):
    assert read(FIRST_CASH.replace("\n", f"\n{chat}\n")) == read(FIRST_CASH)


def test_a_seated_player_who_is_not_dealt_in_does_not_count():
    seated = changed(
        FIRST_CASH, "river_rat: posts", "Seat 3: idle ($9 in chips) is sitting out\nriver_rat: posts"
    )
    assert read(seated) == read(FIRST_CASH)


def test_a_cap_is_both_players_stack():
    capped = changed(
        FIRST_CASH,
        *("$20 USD", "$20 - $2000 Cap -  USD", "($2000 in", "($9000 in", "bets $2000.50", "bets $1550"),
        *("and is all-in", "and has reached the $2000 cap"),
    )
    assert nets(read(capped)[0]) == ("1998.50", "-2000")


def test_a_player_may_fold_instead_of_checking():
    text = changed(TOURNAMENT, "raises 100 to 200", "calls 50", "Uncalled bet (100) returned to Zoë\n", "")
    assert read(text)[0].actions == (CALL, FOLD)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No Limit", "Omaha Pot Limit", "not no-limit hold'em: Omaha Pot Limit"),
        ("Hold'em No Limit", "Hold'em Limit", "not no-limit hold'em"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "not no-limit hold'em"),
        ("river_rat: posts", "Seat 3: third ($9 in chips)\nriver_rat: posts", "not heads-up: 3 players"),
        ("Total pot $4000", "Total pot $4100", "the stated pot is 4100, but the bets make 4000"),
        ("Rake $1.50", "Rake $2.50", "the stated result is wrong"),
        ("Zoë collected", "river_rat collected", "the stated result is wrong: Zoë wins"),
        ("calls $250", "calls $240", "puts in 240 to call 250"),
        ("big blind $20", "big blind $30", "not the big blind"),
        ("$150 to $200", "$5 to $55", "the smallest raise"),
        ("Zoë: checks\n", "", "river_rat acts out of turn"),
        ("*** TURN *** [Ks 7d 2c] [9h]\n", "", "before the next card"),
        ("Tc 8c", "Ks 8c", "the card Ks appears twice"),
        ("*** SHOW DOWN ***", "*** SECOND RIVER *** [Ks 7d 2c 9h] [Ah]", "the card Ah appears twice"),
        ("*** SHOW DOWN ***", "*** SECOND RIVER *** [Ks 7d 2c 4h] [4d]", "not to finish an all-in"),
        ("*** SHOW DOWN ***", "*** SECOND RIVER *** [Ks 7d 2c 9h] [Jd]", "the pot is split"),
        ("river_rat: posts small blind $10\n", "", "not the small blind"),
        ("Zoë: checks", "ghost: bets $5", "ghost puts money in, but has no seat"),
        ("2024/03/09 15", "2024/13/09 15", "no such time"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_line_and_reason_while_the_rest_load(old, new, reason):
    before, skipped, after = read(f"{SECOND_CASH}\n{changed(FIRST_CASH, old, new)}\n\n{SECOND_CASH}")
    assert reason in skipped.reason
    assert skipped.line == SECOND_CASH.count("\n") + 2
    assert [before] == [after] == read(SECOND_CASH)


def test_a_hand_cut_off_at_any_line_is_skipped():
    lines = FIRST_CASH.splitlines()
    for count in range(1, len(lines)):
        skipped, whole = read("\n".join([*lines[:count], SECOND_CASH]))
        assert (skipped.line, skipped.reason[:7]) == (1, "cut off")
        assert [whole] == read(SECOND_CASH)


def test_a_hand_cut_off_within_a_line_does_not_take_the_next_with_it():
    for size in range(30, FIRST_CASH.rindex("\n"), 7):
        skipped, whole = read(FIRST_CASH[:size] + SECOND_CASH)
        assert isinstance(skipped, Skipped)
        assert [whole] == read(SECOND_CASH)


def test_a_hand_without_its_beginning_is_reported():
    headless = FIRST_CASH.split("\n", 3)[3]
    for text, place in ((f"{headless}\n{SECOND_CASH}", 0), (f"{SECOND_CASH}\n{headless}", 1)):
        items = read(text)
        assert "has no header" in items.pop(place).reason
        assert items == read(SECOND_CASH)


def test_what_is_written_reads_back_the_same():
    records = read(CASH) + read(TOURNAMENT) + [random_record(seed) for seed in range(400)]
    assert read("".join(map(write_hand, records))) == records


def test_a_conversion_keeps_every_known_card_and_the_fingerprint():
    records = read(ACPC)
    again = read("".join(map(write_hand, records)))
    assert [(one.holes, one.fingerprint) for one in again] == [
        (one.holes, one.fingerprint) for one in records
    ]
    assert again[0].origin.played_at is None


def test_a_split_pot_and_its_rake_add_up():
    split = read(TOURNAMENT)[1]
    text = write_hand(replace(split, collected=(39 * ONE, 38 * ONE)))
    assert re.findall(r"collected (\d+) from", text) == ["38", "39"]
    assert "Total pot 80 | Rake 3" in text


@pytest.mark.filterwarnings("ignore")
def test_pokerkit_reads_the_export_to_the_same_result():
    records = [random_record(seed, antes=False, short=False) for seed in range(40)]
    histories = HandHistory.from_pokerstars("".join(map(write_hand, records)), error_status=True)
    for record, history in zip(records, histories, strict=True):
        *_, state = history
        assert [round(payoff * ONE) for payoff in state.payoffs] == list(record.nets)
