import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, any_two
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.game.rules import CALL, FLOP, TURN, start_street
from engine.lanes import BATCH, BLOCK, aligned_zeros
from engine.network.buckets import BLOCKED, make_buckets
from engine.network.features import DEPTH_INPUTS, FLOOR, describe, empty_features
from engine.network.file import SHIPPED_NAME, SIZE_LIMIT, read_network, write_network
from engine.network_training.samples import solve_turn
from engine.search.later_betting import leaves_for
from engine.search.resolve import resolve
from engine.search.subgame import Subgame, with_floor
from engine.solver.equity import compatible_weight, holding_strengths, range_equities
from engine.solver.runouts import unseen_cards
from tests.engine.search.hands import holding

CALLER = parse_range(
    "22-TT,A2s-AJs,K2s+,Q2s+,J4s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o-ATo,K7o+,Q8o+,J8o+,T8o+,98o"
)
OPENER = parse_range("22+,A2+,K2+,Q2s+,Q5o+,J2s+,J7o+,T5s+,T7o+,95s+,97o+,85s+,87o,74s+,64s+,53s+")
EVERYONE = np.arange(HOLDING_COUNT)


@pytest.mark.parametrize(("board", "count"), [("Ks7d2c4h", 91), ("Ks7s2c4h", 146), ("Ks7s2s4h", 266)])
def test_holdings_share_a_bucket_only_if_no_river_tells_them_apart(board, count):
    cards = parse_cards(board)
    buckets = make_buckets([cards])
    bucket_of = buckets.of_holding[0]
    assert buckets.counts[0, 0] == count
    assert np.array_equal(bucket_of == BLOCKED, any_two(mask_of(cards)) == 0)
    for strengths in holding_strengths([(*cards, river) for river in unseen_cards(cards)], EVERYONE).T:
        live = strengths >= 0
        assert len(set(zip(bucket_of[live], strengths[live], strict=True))) == len(set(bucket_of[live]))


@pytest.mark.parametrize("board", ["Ks7d2c4h", "Td9d6hQh", "Ks9s5s2s"])
def test_the_first_feature_is_equity_but_for_card_removal(board):
    cards, features, reach = parse_cards(board), empty_features(), aligned_zeros(HOLDING_COUNT, BLOCK)
    buckets, live = make_buckets([cards]), HOLDING_MASKS & mask_of(cards) == 0
    reach[:, 3], reach[:, BATCH + 3] = CALLER, OPENER
    describe(buckets, 0, reach, aligned_zeros(DEPTH_INPUTS, BATCH), features)
    # The other lanes are empty, and so any two cards.
    for lane, weights in ((3, CALLER), (BATCH + 3, OPENER), (0, any_two())):
        errors = features.rows[buckets.of_holding[0, live], 0, lane] - range_equities(cards, weights)[live]
        assert np.abs(errors).mean() < 0.005 + FLOOR


@pytest.fixture(scope="module")
def turn_end():
    flop = parse_cards("Td9d6h")
    return (
        flop,
        start_street(TURN, 800, 6000),
        np.array([with_floor(own, mask_of(flop)) for own in (CALLER, OPENER)]),
    )


def test_what_one_seat_gains_the_other_loses(turn_end):
    flop, end, ranges = turn_end
    estimate = leaves_for(flop).estimator(flop, [end])
    first, second = (
        ranges[seat] @ estimate(seat, ranges[[seat]], ranges[[1 - seat]])[0] for seat in range(2)
    )
    assert first < 0 < second  # position is worth something
    assert first == pytest.approx(-second, rel=1e-3)


def test_the_shipped_network_is_near_the_mean_of_solved_turns(turn_end):
    flop, end, ranges = turn_end
    turns = unseen_cards(flop)
    solved = np.array([solve_turn((*flop, card), end, ranges).added[1] for card in turns], np.float64)
    hands = [holding(one) for one in ("8c7c", "6s6c", "AcTh", "Ac2c", "KdQd", "3s3c")]
    is_open = np.array([HOLDING_MASKS[hands] & mask_of([card]) == 0 for card in turns])
    expected = (solved[:, hands] * is_open).sum(axis=0) / is_open.sum(axis=0)
    added = leaves_for(flop).estimator(flop, [end])(1, ranges[[1]], ranges[[0]])[0]
    found = added[hands] / compatible_weight(ranges[0])[hands] / 800
    assert expected[0] > 0.4  # a straight wins later bets
    assert found == pytest.approx(expected, abs=0.05, rel=0.15)


def test_the_running_estimate_settles_on_the_whole_one(turn_end):
    flop, end, ranges = turn_end
    leaves = leaves_for(flop)
    running = leaves.running_estimator(flop, [end])
    running(0, ranges[[1]], ranges[[0]])
    answers = [running(0, ranges[[0]], ranges[[1]]) for _ in range(15)]
    fresh = leaves.running_estimator(flop, [end])(0, ranges[[0]], ranges[[1]])
    assert np.abs(answers[0] - fresh).mean() > 100 * np.abs(answers[-1] - fresh).mean()


def flop_solution(blueprint, board):
    start = start_street(FLOP, 500, 9750)
    return resolve(Subgame.of(blueprint.abstraction, start, parse_cards(board), (CALLER, OPENER)))


def test_near_twins_are_worth_nearly_the_same(blueprint):
    values = flop_solution(blueprint, "Ks7d2c").values[()].max(axis=0)
    assert values[holding("Ad8d")] == pytest.approx(values[holding("Ac8c")], abs=0.03 * 500)
    assert values[holding("Ad8d")] > values[holding("Ah8h")]  # the backdoor flush draw


def test_interchangeable_suits_get_the_same_mix_and_value(blueprint):
    solution, twins = flop_solution(blueprint, "Ks7s2c"), [holding("Ah8h"), holding("Ad8d")]
    for line in ((), (CALL,), (CALL, 167)):
        assert np.array_equal(*solution.mixes[line].probabilities[:, twins].T)
        assert solution.values[line][:, twins[0]] == pytest.approx(
            solution.values[line][:, twins[1]], abs=0.01
        )


def test_the_file_says_how_it_was_made_and_is_refused_when_it_is_wrong(tmp_path):
    shipped, path = shipped_folder() / SHIPPED_NAME, tmp_path / "network"
    origin, weights = read_network(shipped)
    assert shipped.stat().st_size < SIZE_LIMIT
    assert origin.rounds >= 2
    for wrong, complaint in (
        (weights._replace(biases=weights.biases[:, 1:].copy()), "shapes and types"),
        (weights._replace(biases=weights.biases * np.nan), "not numbers"),
    ):
        write_network(origin, wrong, path)
        with pytest.raises(InputError, match=complaint):
            read_network(path)
    path.write_bytes(shipped.read_bytes()[:-4] + b"\1\2\3\4")
    with pytest.raises(InputError, match="checksum"):
        read_network(path)
