import random
from dataclasses import replace

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from engine.game.rules import NOBODY, PREFLOP, is_over, pot
from engine.histories.big_table import position_names
from engine.histories.export import Export
from engine.histories.money import ONE
from engine.histories.record import HandRecord
from engine.histories.views import public_of, side_chips, to_chips
from tests.engine.histories.samples import CASH, FIRST_CASH, PHH, SITES, changed, nets, read

RING = SITES["pokerstars"].split("\n\n\n\n")[0] + "\n\n"


def one(text):
    (item,) = read(text, any_table=True)
    return item


def survives_export(record):
    return all(replace(one(to.piece(record, 1)), origin=record.origin) == record for to in Export)


def played_by_pokerkit(seed):
    """A random hand at a table of three to nine, as PHH, and each player's result."""
    dice = random.Random(seed)
    random.seed(seed)  # PokerKit shuffles with the global state.
    size, ante = dice.randint(3, 9), dice.choice([0, 0, 2])
    blinds = dice.choice([(6, 12), (6, 12), (6, 12, 24)])
    game = NoLimitTexasHoldem(tuple(Automation), True, ante, blinds, 12, mode=Mode.TOURNAMENT)
    state = game([2 * dice.choice([1, 5, 20, 60, 600, 900]) for _ in range(size)], size)
    while state.status:
        roll = dice.random()
        if roll < 0.25 and state.can_complete_bet_or_raise_to():
            least, most = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(dice.choice([least, least, min(2 * least, most), most]))
        elif roll > 0.5 and state.can_fold():
            state.fold()
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state).dumps(), state.payoffs


@pytest.mark.filterwarnings("ignore")
def test_random_tables_give_pokerkits_results_and_survive_export():
    loaded = side_pots = 0
    for seed in range(200):
        text, payoffs = played_by_pokerkit(seed)
        record = one(text)
        if not isinstance(record, HandRecord):
            assert record.reason.startswith("not heads-up"), text
            continue
        assert record.nets == tuple(payoffs[player] * ONE for player in record.big_table.pair), text
        assert survives_export(record), text
        *_, state = HandHistory.loads(Export.PHH.piece(record, 1, alone=True))
        assert state.payoffs == payoffs, text
        public = public_of(record)
        assert is_over(public.betting)
        if record.actions:
            flop = public.rewind(2).betting
            assert flop.stacks == tuple(to_chips(record, stack) for stack in record.moments[0].stacks)
            assert pot(flop) + side_chips(record) == to_chips(
                record, sum(record.moments[0].spent) + record.dead_money
            )
        loaded, side_pots = loaded + 1, side_pots + any(record.big_table.side_pots)
    assert loaded > 40
    assert side_pots > 2


def test_a_short_all_in_wins_only_the_main_pot():
    actions = [
        "p3 cbr 10",
        "p1 cc",
        "p2 cbr 30",
        "p1 cbr 60",
        "p2 cbr 100",
        "p1 f",
        "p2 sm KsKh",
        "p3 sm AsAh",
    ]
    actions += ["d db 2c7d9h", "d db 3s", "d db Jc"]
    record = one(
        "variant = 'NT'\nblinds_or_straddles = [1, 2, 0]\n"
        f"starting_stacks = [200, 200, 10]\nactions = {actions}"
    )
    assert (nets(record), record.ending.street, record.actions) == (("40", "20"), PREFLOP, ())
    assert [record.big_table.line(player) for player in range(3)] == [
        ("call", "4-bet", "fold"),
        ("3-bet", "5-bet"),
        ("open",),
    ]


def test_a_returning_players_dead_blind_is_dead_money():
    posted = changed(
        RING, "*** HOLE", "early: posts small & big blinds $1.50\n*** HOLE", "early: folds", "early: checks"
    )
    record = one(changed(posted, "calls $2\n", "calls $2\nearly: folds\n", "$30.50", "$32", "$29", "$30.50"))
    assert (record.dead_money, nets(record)) == (2 * ONE, ("15.50", "-15"))
    assert survives_export(record)


def test_a_table_may_have_no_small_blind():
    text = changed(
        RING,
        "small: posts small blind $0.50\n",
        "",
        "Seat 1: small ($80 in chips)\n",
        "",
        "small: folds\n",
        "",
    )
    record = one(changed(text, "$30.50", "$30", "$29", "$28.50"))
    assert [player.position for player in record.big_table.players] == ["big_blind", "cutoff", "button"]
    assert survives_export(record)


def test_a_big_blind_that_is_all_in_for_less_is_called_in_full():
    play = (
        RING[: RING.index("Zoë: raises")].replace("$120.50", "$0.75").replace("blind $1\n", "blind $0.75\n")
    )
    play += "Zoë: calls $1\nsmall: folds\n*** FLOP *** [Ks Td 2c]\n*** TURN *** [Ks Td 2c] [2h]\n"
    play += "*** RIVER *** [Ks Td 2c 2h] [9d]\nriver_rat: shows [7c 3d]\nZoë collected $2 from pot\n"
    record = one(f"{play}*** SUMMARY ***\nTotal pot $2 | Rake $0\nSeat 5: Zoë won ($2)\n")
    assert (nets(record), record.big_table.line(3)) == (("-0.75", "1.25"), ("limp",))
    assert survives_export(record)


def test_a_hero_who_folded_is_neither_player():
    record = one(changed(RING, "Dealt to Zoë", "Dealt to early"))
    assert (record.hero, record.big_table.hero, record.holes) == (NOBODY, 2, (None, None))
    assert survives_export(record)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("small: folds", "small: calls $2.50", "not heads-up: 3 players saw the flop"),
        ("early: folds\nZoë: raises $2 to $3", "Zoë: raises $2 to $3\nearly: folds", "Zoë acts out of turn"),
        ("calls $2\n", "calls $1\n", "river_rat puts in 1 to call 2"),
        ("$2 to $3", "$0.50 to $1.50", "no raise can be to 1.50"),
        ("$2 to $3", "$200 to $201", "no raise can be to 201"),
        ("river_rat: calls $2\n", "", "while river_rat is still to act"),
        ("big blind $1", "big blind $2", "not the big blind"),
        ("river_rat: checks", "small: checks", "small acts after folding"),
        ("early: folds", "early: folds [Ks 4d]", "the card Ks appears twice"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason(old, new, reason):
    assert reason in one(changed(RING, old, new)).reason


def test_nine_players_have_the_usual_names():
    assert position_names(9)[2:-1] == [
        *("under_the_gun", "under_the_gun_1", "under_the_gun_2", "lojack", "hijack", "cutoff")
    ]
    assert position_names(3) == ["small_blind", "big_blind", "button"]


def test_an_all_in_run_twice_with_a_board_to_each_is_split():
    twice = "*** FIRST RIVER *** [Ks 7d 2c 9h] [3s]\n*** SECOND RIVER *** [Ks 7d 2c 9h] [Jd]"
    paid = "Zoë collected $1999.25 from pot\nriver_rat collected $1999.25 from pot"
    record = one(
        changed(
            FIRST_CASH, "*** RIVER *** [Ks 7d 2c 9h] [3s]", twice, "Zoë collected $3998.50 from pot", paid
        )
    )
    assert (nets(record), len(record.later_boards)) == (("-0.75", "-0.75"), 1)
    assert survives_export(record)


@pytest.mark.parametrize(
    ("lines", "summary", "results"),
    [
        ("Zoë cashed out the hand for $3200 | Cash Out Fee $32", "won ($3998.50)", ("1200", "-2000")),
        ("Zoë cashed out the hand for $3200 | Cash Out Fee $32", "won", ("1200", "-2000")),
        (
            "Zoë collected $3998.50 from pot\nriver_rat cashed out the hand for $700",
            "won",
            ("1998.50", "-1300"),
        ),
        ("Zoë: Pays Cashout Risk ($700)\nZoë collected $3998.50 from pot", "won", ("1298.50", "-2000")),
        ("river_rat: Receives Cashout ($700)\nZoë collected $3998.50 from pot", "won", ("1998.50", "-1300")),
    ],
)
def test_a_cash_out_changes_the_result_and_not_the_rake(lines, summary, results):
    record = one(changed(FIRST_CASH, "Zoë collected $3998.50 from pot", lines, "won ($3998.50)", summary))
    assert (nets(record), record.rake) == (results, 1.5 * ONE)
    assert survives_export(record)


def test_a_cash_drop_is_dead_money():
    record = one(
        changed(
            RING, "small: posts", "Cash Drop to Pot : total $10\nsmall: posts", "$30.5", "$40.5", "$29", "$39"
        )
    )
    assert (record.dead_money, nets(record)) == (10.5 * ONE, ("24", "-15"))
    assert survives_export(record)


def test_an_export_keeps_the_hero_whose_cards_are_unknown():
    record = replace(one(PHH), hero=1)
    assert record.holes[1] is None
    assert survives_export(record)


def test_the_fingerprint_of_a_released_hand_stands():
    assert [record.fingerprint for record in read(CASH) + read(PHH)] == [
        "8c0b423d44dc57da8d5a2f5c55091892",
        "608947373da4e3a9ab8c18d8b31eb600",
        "5f8687d5038bc5a602ce630136ddaac7",
    ]
