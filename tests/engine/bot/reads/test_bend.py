from statistics import fmean

import pytest

from engine.cards.deck import parse_cards
from engine.game.rules import CALL
from engine.game.view import Public
from tests.engine.bot.reading import C_BET_CALL, OPEN_CALL, TO_THE_RIVER, changes, read_of, spot

FACING_C_BET, FACING_BARREL = (*OPEN_CALL, CALL, 500), (*C_BET_CALL, CALL, 1000)
CHECKED_TO, MAY_BARREL = (*OPEN_CALL, CALL), (*C_BET_CALL, CALL)
SMALL_RIVER_BET, BIG_RIVER_BET = (*TO_THE_RIVER, 250), (*TO_THE_RIVER, 500)
WEAK = (0, 0.4)
BOARDS = ("Ks9h5h2cJd", "Ah7d2c9s4h", "QdJc8d3s3h", "7c6c2dKhTh", "TdTc4s8hAc", "9s6d3hQc2s")


def new_bets(blueprint, actions, read, equities):
    """The share of the range that newly bets, over several boards: on any one, few may have bet at all."""
    line = spot(*actions)
    publics = [Public(line.stacks, parse_cards(board)[: len(line.board)], actions) for board in BOARDS]
    return fmean(changes(blueprint, public, read, equities=equities)["bet"] for public in publics)


@pytest.mark.parametrize(
    ("rate", "actions"),
    [
        ("raises_preflop", (400,)),
        ("three_bets", (250, 1200)),
        ("bets_postflop", FACING_BARREL),
        ("c_bets", FACING_C_BET),
        ("barrels", FACING_BARREL),
        ("river_bets", BIG_RIVER_BET),
        ("small_bluffs", SMALL_RIVER_BET),
        ("big_bluffs", BIG_RIVER_BET),
    ],
)
def test_frequent_bets_are_called_more_and_rare_ones_less(blueprint, rate, actions):
    assert changes(blueprint, spot(*actions), read_of(blueprint, **{rate: 0.35}))["call"] > 0.01
    assert changes(blueprint, spot(*actions), read_of(blueprint, **{rate: -0.35}))["fold"] > 0.002


@pytest.mark.parametrize(
    ("rate", "actions"),
    [
        ("folds_postflop", MAY_BARREL),
        ("folds_to_c_bets", CHECKED_TO),
        ("folds_to_barrels", MAY_BARREL),
        ("folds_to_river_bets", TO_THE_RIVER),
    ],
)
def test_a_folder_is_bluffed_and_a_caller_is_value_bet(blueprint, rate, actions):
    folder, caller = (read_of(blueprint, **{rate: gap}) for gap in (0.35, -0.35))
    assert new_bets(blueprint, actions, folder, (0, 0.5)) > 0.05
    assert new_bets(blueprint, actions, caller, (0, 0.33)) < -0.02
    assert new_bets(blueprint, actions, caller, (0.62, 1)) > 0.05


@pytest.mark.parametrize(("rate", "actions"), [("folds_preflop", ()), ("folds_to_three_bets", (250,))])
def test_weak_hands_raise_a_folder_more_and_a_caller_less_before_the_flop(blueprint, rate, actions):
    public, folder, caller = spot(*actions), *(read_of(blueprint, **{rate: gap}) for gap in (0.35, -0.35))
    assert changes(blueprint, public, folder, equities=(0, 0.5))["bet"] > 0.01
    assert changes(blueprint, public, caller, equities=WEAK)["bet"] < -0.002


def test_bluffs_are_dropped_and_weaker_hands_value_bet_against_a_caller(blueprint):
    read = read_of(blueprint, folds_postflop=-0.35)
    assert new_bets(blueprint, TO_THE_RIVER, read, WEAK) < -0.02
    assert new_bets(blueprint, TO_THE_RIVER, read, (0.6, 0.85)) > 0.02


@pytest.mark.parametrize("actions", [FACING_C_BET, FACING_BARREL])
def test_with_cards_to_come_only_the_wildest_bettor_is_called_with_air(blueprint, actions):
    keen, wild = (read_of(blueprint, bets_postflop=gap) for gap in (0.24, 0.35))
    assert changes(blueprint, spot(*actions), keen, equities=(0, 0.4))["call"] < 0.01
    assert changes(blueprint, spot(*actions), wild, equities=(0, 0.4))["call"] > 0.02


def test_it_believes_the_turn_bet_of_one_who_seldom_c_bets(blueprint):
    assert changes(blueprint, spot(*FACING_BARREL), read_of(blueprint, c_bets=-0.35))["fold"] > 0.002


def test_it_bets_the_turn_at_one_who_gives_up_there(blueprint):
    gave_up = spot(250, 900, CALL, 900, CALL, CALL)
    assert changes(blueprint, gave_up, read_of(blueprint, barrels=-0.35))["bet"] > 0.05


@pytest.mark.parametrize(
    ("rate", "actions"),
    [
        ("raises_preflop", FACING_C_BET),
        ("small_bluffs", (250,)),
        ("folds_to_c_bets", MAY_BARREL),
        ("river_bets", FACING_BARREL),
        ("small_bluffs", BIG_RIVER_BET),
    ],
)
def test_a_read_leaves_other_spots_alone(blueprint, rate, actions):
    assert not any(changes(blueprint, spot(*actions), read_of(blueprint, **{rate: 0.4})).values())


def test_the_effect_grows_from_the_dead_zone_to_the_full_gap(blueprint):
    reads = [read_of(blueprint, river_bets=gap) for gap in (0.149, 0.17, 0.22, 0.3, 0.5)]
    calls = [changes(blueprint, spot(*BIG_RIVER_BET), read)["call"] for read in reads]
    assert calls[0] == 0 < calls[1] < calls[2] < calls[3] == pytest.approx(calls[4])


def test_the_weight_multiplies_the_adjustment(blueprint):
    reads = [read_of(blueprint, won=won, folds_to_river_bets=0.4) for won in (-1000, 0, 1000)]
    bets = [changes(blueprint, spot(*TO_THE_RIVER), read)["bet"] for read in reads]
    assert bets == pytest.approx([0, 0.3 * bets[2], bets[2]], abs=0.02)
    assert bets[2] > 0.1
