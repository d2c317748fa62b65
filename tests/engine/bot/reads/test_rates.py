import numpy as np
import pytest

from engine.bot.reads.norms import load_norms, measure_norms
from engine.bot.reads.read import Read
from engine.cards.deck import parse_cards
from engine.game.dealer import finish_hand
from engine.game.rules import BIG_BLIND_SEAT, BUTTON, CALL, FOLD
from engine.game.view import Public
from tests.engine.bot.reading import BOARD, C_BET_CALL, STACKS, TO_THE_RIVER


def counted(blueprint, opponent, actions, shown=None):
    hand = finish_hand(
        1 - opponent, parse_cards("9c8c"), Public(STACKS, BOARD, actions), shown and parse_cards(shown)
    )
    rates = Read.new(blueprint).after(hand).to_json()["rates"]
    return {key: tuple(counts) for key, counts in rates.items() if counts[1]}


def test_three_barrels_are_counted_for_the_bettor_and_for_the_folder(blueprint):
    actions = (*C_BET_CALL, CALL, 600, CALL, CALL, 1500, FOLD)
    assert counted(blueprint, BUTTON, actions) == {
        "raises_preflop": (1, 1),
        "bets_postflop": (3, 3),
        "c_bets": (1, 1),
        "barrels": (1, 1),
        "river_bets": (1, 1),
    }
    assert counted(blueprint, BIG_BLIND_SEAT, actions) == {
        "raises_preflop": (0, 1),
        "folds_preflop": (0, 1),
        "three_bets": (0, 1),
        "bets_postflop": (0, 3),
        "river_bets": (0, 1),
        "folds_postflop": (1, 3),
        "folds_to_c_bets": (0, 1),
        "folds_to_barrels": (0, 1),
        "folds_to_river_bets": (1, 1),
    }


def test_a_three_bet_and_the_fold_to_it(blueprint):
    assert counted(blueprint, BIG_BLIND_SEAT, (250, 900, FOLD))["three_bets"] == (1, 1)
    assert counted(blueprint, BUTTON, (250, 900, FOLD)) == {
        "raises_preflop": (1, 2),
        "folds_preflop": (1, 1),
        "folds_to_three_bets": (1, 1),
    }


def test_a_player_who_faces_an_all_in_had_no_chance_to_raise(blueprint):
    assert counted(blueprint, BIG_BLIND_SEAT, (10_000, FOLD)) == {"folds_preflop": (1, 1)}


def test_leaving_the_table_with_no_bet_to_face_is_not_a_fold_to_a_bet(blueprint):
    assert "folds_postflop" not in counted(blueprint, BIG_BLIND_SEAT, (250, CALL, FOLD))


@pytest.mark.parametrize(
    ("bet", "shown", "expected"),
    [
        (200, "7c4d", {"small_bluffs": (1, 1)}),
        (500, "7c4d", {"big_bluffs": (1, 1)}),
        (500, "KcQd", {"big_bluffs": (0, 1)}),
    ],
)
def test_a_river_bet_shown_down_is_tallied_by_size(blueprint, bet, shown, expected):
    rates = counted(blueprint, BIG_BLIND_SEAT, (*TO_THE_RIVER, bet, CALL), shown)
    assert {key: counts for key, counts in rates.items() if "bluffs" in key} == expected


def test_bluffrs_own_river_bet_is_not_tallied(blueprint):
    rates = counted(blueprint, BUTTON, (*TO_THE_RIVER, 500, CALL), "7c4d")
    assert not any("bluffs" in key for key in rates)


def test_norms_are_each_blueprints_own_self_play(each_blueprint):
    norms = load_norms(each_blueprint)
    assert norms == pytest.approx(measure_norms(each_blueprint, 30_000, seed=1), abs=0.06)
    assert ((norms > 0.03) & (norms < 0.9)).all()


def test_a_damaged_file_of_norms_is_measured_again(blueprint, tmp_path, monkeypatch):
    expected = load_norms(blueprint)
    monkeypatch.setattr("engine.bot.reads.norms.cache_folder", lambda: tmp_path)
    load_norms.__wrapped__(blueprint)
    (path,) = tmp_path.glob("*/*.npy")
    path.write_bytes(b"")
    assert np.array_equal(load_norms.__wrapped__(blueprint), expected)
    assert np.array_equal(np.load(path), expected)
