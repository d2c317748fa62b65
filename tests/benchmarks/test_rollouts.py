import numpy as np
import pytest

from benchmarks.rollouts import roll_out
from benchmarks.spots import sample_spots
from engine.cards.deck import mask_of, parse_cards
from engine.cards.equity import equity
from engine.game.rules import CALL, FOLD, TURN
from engine.game.view import Public
from tests.engine.search.hands import SHORT, TO_FLOP, after, holding

DEALS = np.tile([holding("AsQs"), holding("Kh8c")], (20_000, 1))


def test_an_all_in_is_worth_its_exact_equity(blueprint):
    public = after(*TO_FLOP, 1000, CALL)
    chips, shares = roll_out(blueprint, public, DEALS, seed=3)
    exact = equity(mask_of(parse_cards("AsQs")), mask_of(parse_cards("Kh8c")), public.board_mask)
    assert shares.mean() == pytest.approx(exact, abs=0.015)
    np.testing.assert_array_equal(chips, (2 * shares - 1) * 1250)


def test_one_seed_deals_the_same_cards_after_any_action(blueprint):
    (folded, first), (_, second) = (
        roll_out(blueprint, Public(SHORT, (), (250, reply)), DEALS, 3) for reply in (FOLD, CALL)
    )
    assert (folded == -100).all()
    np.testing.assert_array_equal(first, second)


def test_sampled_spots_start_their_street_and_do_not_depend_on_the_count(blueprint):
    few, more = (sample_spots(blueprint, TURN, count, seed=5) for count in (2, 4))
    assert [spot.public for spot in few] == [spot.public for spot in more[:2]]
    assert {
        (spot.public.betting.street, spot.public.betting.moves, len(spot.public.board)) for spot in more
    } == {(TURN, 0, 4)}
