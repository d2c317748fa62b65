"""Each site's fixture tells the same two hands: one at a cash table of four, and a heads-up all-in."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from engine.cards.deck import format_cards
from engine.game.rules import CALL, FOLD
from engine.histories.export import Export
from engine.histories.money import ONE, as_number
from engine.histories.record import HandRecord, Skipped
from tests.engine.histories.samples import CASH, FILES, SITES, changed, nets, read

CONVERTERS = json.loads((FILES / "converters.json").read_text())
NAMES = {
    "888poker": "888poker",
    "ggpoker": "GGPoker",
    "ignition": "Ignition",
    "ipoker": "iPoker",
    "partypoker": "partypoker",
    "pokerstars": "PokerStars",
    "winamax": "Winamax",
    "winning": "Winning Poker Network",
}


def both(site, *changes):
    return read(changed(SITES[site], *changes), any_table=True)


@pytest.mark.parametrize("site", NAMES)
def test_a_cash_hand_reads_the_same_from_every_site(site):
    record = both(site)[0]
    assert (record.positions, record.table_size) == (("big_blind", "button"), 4)
    assert (nets(record), record.rake, record.dead_money) == (("14", "-15"), 1.5 * ONE, 0.5 * ONE)
    assert (record.stacks, record.big_blind) == ((120.5 * ONE, 100 * ONE), ONE)
    assert record.actions == (CALL, 4 * ONE, 12 * ONE, CALL, 20 * ONE, FOLD)
    assert (format_cards(record.holes[record.hero]), format_cards(record.board)) == ("QsJs", "KsTd2c2h")
    assert record.names == (("Player 2", "Hero") if site == "ignition" else ("river_rat", "Zoë"))
    assert (record.origin.site, record.origin.tournament) == (NAMES[site], "")
    assert record.origin.symbol == ("€" if site in ("winamax", "ipoker") else "$")
    assert record.origin.played_at == datetime(2024, 3, 9, 20, 15, 4, tzinfo=UTC)


@pytest.mark.parametrize("site", NAMES)
def test_a_tournament_all_in_reads_the_same_from_every_site(site):
    skipped, record = read(SITES[site])
    assert skipped.reason == "not heads-up: 4 players"
    assert (nets(record), record.antes, record.rake) == (("1200", "-1200"), (10 * ONE,) * 2, 0)
    assert (record.actions, record.hero, record.big_blind) == ((1790 * ONE, CALL), 1, 100 * ONE)
    assert list(map(format_cards, record.holes)) == ["AhKd", "Tc8c"]
    assert (record.origin.tournament[:12], record.origin.symbol) == ("Tournament #", "")
    assert record.origin.played_at == datetime(2024, 3, 9, 20, 15, 4, tzinfo=UTC)


@pytest.mark.parametrize("site", NAMES)
def test_a_hand_of_any_site_survives_both_exports(site):
    for record in both(site):
        assert read(Export.PHH.piece(record, 1), any_table=True) == [record]
        (again,) = read(Export.POKERSTARS.piece(record, 1), any_table=True)
        assert (replace(again, origin=record.origin), again.fingerprint) == (record, record.fingerprint)
        assert bool(again.origin.tournament) == bool(record.origin.tournament)


@pytest.mark.parametrize("between", ["\n\n", "", "\ufeff"])
def test_one_file_may_mix_every_site(between):
    mixed = between.join(text.rstrip() for text in [*SITES.values(), *SITES.values()])
    assert read(mixed, any_table=True) == 2 * [record for site in SITES for record in both(site)]


def test_a_hand_of_an_unsupported_site_among_others_is_reported():
    first, second, stranger, *rest = read(f"{CASH}\nFull Tilt Poker Game #1: Table A\nZoë folds\n\n{CASH}")
    assert [first, second] == rest == read(CASH)
    assert ("Full Tilt" in stranger.reason, stranger.line) == (True, CASH.count("\n") + 2)


@pytest.mark.parametrize("site", NAMES)
def test_a_file_that_is_still_being_written_gives_only_whole_hands(site):
    data, records, counts = SITES[site].encode(), both(site), set()
    for size in [*range(0, len(data), 11), len(data)]:
        found = read(data[:size], any_table=True, growing=True)
        assert found == records[: len(found)], size
        counts.add(len(found))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("site", NAMES)
def test_a_hand_that_lost_a_line_is_skipped_or_keeps_its_result(site):
    lines, results = SITES[site].split("\n"), set(map(nets, both(site)))
    for place in range(len(lines)):
        items = read("\n".join(lines[:place] + lines[place + 1 :]), any_table=True)
        assert {nets(item) for item in items if isinstance(item, HandRecord)} <= results, lines[place]


@pytest.mark.parametrize(
    ("site", "old", "new", "reason"),
    [
        ("ggpoker", "Jackpot $0.5", "Jackpot $0.6", "do not make the pot"),
        ("ggpoker", "Hold'em No Limit ($0.5", "Omaha Pot Limit ($0.5", "not no-limit hold'em: Omaha"),
        ("winamax", "collected 49€", "collected 48€", "do not make the pot"),
        ("winamax", "Holdem no limit (0.5", "Omaha pot limit (0.5", "not no-limit hold'em: Omaha"),
        ("888poker", "[ $29 ]", "[ $19 ]", "pays out only 19 of a pot of 30.50"),
        ("888poker", "No Limit Holdem", "Fix Limit Holdem", "not no-limit hold'em: Fix Limit"),
        ("partypoker", "Seat 1: small ( $80 USD )\n", "", "small puts money in, but has no seat"),
        ("partypoker", "USD NL Texas", "USD PL Texas", "not no-limit hold'em"),
        ("ipoker", 'type="5" sum="€4"', 'type="99" sum="€4"', "unknown type '99'"),
        ("ipoker", "Holdem NL €", "Holdem L €", "not no-limit hold'em: Holdem L"),
        ("ipoker", '<round no="3">\n', "", "not valid XML"),
        ("winning", "and won $29.00", "and won $28.00", "do not make the pot"),
        ("winning", "Holdem(No Limit)", "Omaha(Pot Limit)", "not no-limit hold'em: Omaha"),
        ("ignition", "Big Blind : Hand result", "UTG : Hand result", "UTG folded, yet collects"),
        ("ignition", "ZonePoker No Limit", "ZonePoker Fixed Limit", "not no-limit hold'em"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason(site, old, new, reason):
    assert reason in both(site, old, new)[0].reason


@pytest.mark.parametrize(
    ("site", "changes"),
    [
        ("888poker", ("Ks, Td", "Кs, Td", "Qs, Js", "Дs, Вs")),
        ("888poker", ("Qs, Js", "QPik, JPik", "Td, 2c", "TKaro, 2Kreuz")),
        ("888poker", ("Qs, Js", "Ds, Bs")),
        (
            "partypoker",
            ("USD NL Texas Hold'em", "USD NL Holdem", "( $80 USD )", "( $80 USD ) - (21.6 / 16.3 / 18k)"),
        ),
        ("partypoker", ("river_rat posts big blind [", "idle is sitting outriver_rat posts big blind [")),
        ("ipoker", ("Holdem NL €", "Holdem БЛ €")),
        ("ipoker", ("<uncalled_bet_enabled>true", "<uncalled_bet_enabled>false")),
        ("ipoker", ("<uncalled_bet_enabled>true", "<uncalled_bet_enabled>false", 'win="€29"', 'win="€49"')),
        ("partypoker", ("Zoë posts small blind (50)\nriver_rat posts big blind (100)\n", "")),
        ("ggpoker", ("(50/100(10))", "(60/120(10))")),
        ("ignition", ("*** TURN *** [Ks Td 2c] [2h]", "Card dealt to table [2h]")),
    ],
)
def test_another_client_of_a_site_gives_the_same_hands(site, changes):
    assert both(site, *changes) == both(site)


def test_the_spanish_clients_c_is_hearts():
    spanish = re.sub(
        r"(?<= [2-9TJQKA])[shc](?=,| \])", lambda suit: "pct"["shc".index(suit[0])], SITES["888poker"]
    )
    assert "[ Kp, Td, 2t ]" in spanish
    assert read(spanish, any_table=True) == both("888poker")


def test_an_old_winning_hand_whose_header_has_the_bets_is_fixed_limit():
    assert (
        both("winning", "5002 50/100", "5002 100/200")[1].reason
        == "not no-limit hold'em: fixed-limit hold'em"
    )


def test_a_newcomers_small_post_at_ignition_counts_toward_a_call():
    record = both(
        "ignition",
        *(
            "Big blind $1\n",
            "Big blind $1\nUTG : Posts chip $0.50\n",
            "UTG : Folds (timeout)",
            "UTG : Calls $0.50",
        ),
        *("Calls $2\n", "Calls $2\nUTG : Folds\n", "$29", "$30"),
    )[0]
    assert (nets(record), record.dead_money) == (("15", "-15"), 1.5 * ONE)
    for to in Export:
        assert read(to.piece(record, 1), any_table=True)[0].big_table == record.big_table


@pytest.mark.parametrize(
    ("cashing", "summary", "results"),
    [
        (
            "river_rat Cashout Amount is 1500",
            ("river_rat balance", "river_rat Cashed out balance"),
            ("300", "-1200"),
        ),
        ("Zoë Cashout Amount is 800", ("Zoë balance", "Zoë Cashed out balance"), ("1190", "-400")),
    ],
)
def test_a_cash_out_at_partypoker_is_paid_in_place_of_the_pot(cashing, summary, results):
    record = both(
        "partypoker",
        *("Tourney ", "", " (SNG Tournament #77)", "", "Main Pot: 2400", "Main Pot: 2390 Rake: 10"),
        *("collected 2400", "collected 2390", "river_rat is all-In.", cashing, *summary),
    )[1]
    assert (nets(record), record.rake, all(record.holes)) == (results, 10 * ONE, True)


WINNING_ALL_IN = """\
Game Hand #7 - Tournament #77 - Holdem(No Limit) - Level 4 (50.00/100.00)- 2024/03/09 20:15:04 UTC
Table '1' 2-max Seat #3 is the button
Seat 1: river_rat (1200.00)
Seat 3: Zoë (1800.00)
river_rat posts ante 10.00
Zoë posts ante 10.00
*** HOLE CARDS ***
Zoë posts the small blind 50.00
river_rat posts the big blind 100.00
Dealt to Zoë [Tc 8c]
Zoë raises 1740.00 to 1790.00 and is all-in
river_rat calls 1090.00 and is all-in
*** FLOP *** [Ks 7d 2c]
*** TURN *** [Ks 7d 2c] [9h]
*** RIVER *** [Ks 7d 2c 9h] [3s]
river_rat shows [Ah Kd] (a pair of Kings)
*** SUMMARY ***
Total pot 2400.00
Seat 1: river_rat showed [Ah Kd] and won 2400.00 with a pair of Kings
Seat 3: Zoë (button) showed [Tc 8c] and lost
"""


def test_the_winning_networks_two_texts_agree_on_antes():
    (record,), old = read(WINNING_ALL_IN), both("winning")[1]
    assert replace(record, origin=old.origin) == old


def test_the_winning_network_numbers_its_boards_and_sums_up_each():
    runs = "*** RIVER 1 *** [Ks 7d 2c 9h] [3s]\n*** RIVER 2 *** [Ks 7d 2c 9h] [Jd]"
    text = changed(WINNING_ALL_IN, "*** RIVER *** [Ks 7d 2c 9h] [3s]", runs, "won 2400", "won 1200")
    (record,) = read(text + "Seat 1: river_rat lost\nSeat 3: Zoë (button) showed [Tc 8c] and won 1200.00\n")
    assert (nets(record), len(record.later_boards)) == (("0", "0"), 1)


def test_a_cap_that_is_not_stated_is_what_the_capping_player_put_in():
    capped = changed(SITES["winning"], "bets $20.00", "caps $20.00")
    assert read(capped, any_table=True)[0].stacks == (35 * ONE, 35 * ONE)


@pytest.mark.parametrize("name", CONVERTERS)
def test_a_history_as_a_converter_or_an_old_client_writes_it(name):
    (item,), expected = read((FILES / "converters" / name).read_bytes()), CONVERTERS[name]
    if isinstance(item, Skipped):
        assert expected["skip_reason_contains"] in item.reason
        return
    assert dict(zip(item.names, map(as_number, item.nets), strict=True)) == expected["nets"]
    if "time_utc" in expected:
        assert item.origin.played_at == datetime.fromisoformat(expected["time_utc"])
