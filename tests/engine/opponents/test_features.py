import random

import numpy as np
import pytest

from engine.cards.equity_table import equity_against_random, load_equity_table
from engine.game.dealer import deal_cards, play_hand
from engine.game.rules import BOARD_SIZES, BUTTON, CALL
from engine.opponents.features import FEATURE_NAMES, features_of
from tests.engine.opponents.spots import erratic_views, view


class Reader:
    """Calls down, and notes the features that the dealer's view gives it on each street."""

    def __init__(self):
        self.seen = {}

    def act(self, view, seed):
        self.seen[view.betting.street] = features_of(view)
        return CALL


def features_dealt(cards):
    reader = Reader()
    play_hand([Reader(), reader], (10_000, 10_000), np.array(cards), (0, 0))
    return reader.seen


def named(*spot, **options):
    return dict(zip(FEATURE_NAMES, features_of(view(*spot, **options)), strict=True))


@pytest.mark.parametrize("street", range(4))
def test_no_feature_moves_when_the_other_hand_and_the_rest_of_the_deck_change(street):
    dice = random.Random(street)
    for seed in range(25):
        cards = deal_cards(seed).tolist()
        known = cards[2 * BUTTON : 4 + BOARD_SIZES[street]]
        fresh = dice.sample([card for card in range(52) if card not in cards], 9 - len(known))
        before, after = features_dealt(cards), features_dealt(fresh[:2] + known + fresh[2:])
        assert before[street].tolist() == after[street].tolist()


def test_sampled_equity_is_close_to_the_exact_figure():
    table = load_equity_table()
    errors = np.array(
        [
            features_of(spot)[0] - equity_against_random(table, spot.holding, spot.public.board_mask)
            for spot in erratic_views(150)
        ]
    )
    assert abs(errors.mean()) < 0.01
    assert errors.std() < 0.025


def test_every_feature_is_finite_and_varies():
    rows = np.array([features_of(spot) for spot in erratic_views(150)])
    assert rows.shape[1] == 21
    assert np.isfinite(rows).all()
    assert (rows.std(axis=0) > 0).all()


def test_a_flush_draw_in_position_facing_half_the_pot():
    features = named("Ah5h", "Kh Kd 2h", (300, CALL, 300))
    flags = {name for name, value in features.items() if value == 1}
    assert flags == {
        *("in_position", "suited", "strong_draw", "paired_board"),
        *("flop", "facing_bet", "raises", "led_last_street"),
    }
    assert (features["pot_odds"], features["committed"], features["chips_behind"]) == (0.25, 0.03, 94 / 106)


@pytest.mark.parametrize(
    ("hole", "board", "strong"),
    [("9c8d", "7h 6s 2c", 1), ("9c8d", "7h 5s 2c", 0), ("9c8c", "7c 6c 5d", 0), ("Ac2d", "Kh Qh 8h 3h", 0)],
)
def test_a_strong_draw_is_open_ended_or_to_a_flush_and_not_yet_made(hole, board, strong):
    assert named(hole, board, [CALL] * 2 * (len(board.split()) - 2))["strong_draw"] == strong
