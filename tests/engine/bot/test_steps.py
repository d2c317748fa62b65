import numpy as np
import pytest

from engine.bot.steps import SOUND_STEPS, Context, Solved, apply_steps
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.cards.range_text import parse_range
from engine.game.mix import RangeMix
from engine.game.rules import CALL, FOLD
from tests.engine.search.hands import BOARD, TO_RIVER, after, chances


def river(*line, stack=2000):
    return after(300, *TO_RIVER[1:], *line, stacks=(stack + 300,) * 2)


def finish_range_mix(mix, public, other):
    solved = Solved(np.zeros_like(mix.probabilities), (other, other))
    return apply_steps(SOUND_STEPS, mix, Context(public, solved))[0]


@pytest.mark.parametrize(
    ("solved", "played"),
    [([0.9, 0.03, 0.04, 0.03], [0.9, 0, 0.1, 0]), ([0.97, 0.01, 0.01, 0.01], [1, 0, 0, 0])],
    ids=["kept at one size", "too rare altogether"],
)
def test_a_bluff_spread_over_rare_sizes_counts_as_one_action(solved, played):
    mix = RangeMix((CALL, 200, 300, 600), np.tile(np.float32(solved)[:, None], HOLDING_COUNT))
    finished = finish_range_mix(mix, river(stack=5000), any_two(mask_of(BOARD)))
    assert list(chances(finished, "7c3h").values()) == pytest.approx(played)


@pytest.mark.parametrize(
    ("hole", "raiser", "calls"),
    [("8h7c", "AA,QTs", 0), ("8h7c", "AA,QTs,43", 0.3), ("Kh8c", "AA,QTs", 0.3)],
    ids=["hopeless air", "air that beats enough bluffs", "a pair"],
)
def test_only_air_without_the_odds_is_kept_from_calling_a_raise(hole, raiser, calls):
    public = river(300, 2000)
    mix = RangeMix((FOLD, CALL), np.tile(np.float32([[0.7], [0.3]]), HOLDING_COUNT))
    finished = finish_range_mix(mix, public, parse_range(raiser) * any_two(mask_of(BOARD)))
    assert chances(finished, hole)[CALL] == pytest.approx(calls)


def test_a_sliver_of_a_raise_is_called_by_any_pair_but_not_by_air_that_cannot_win():
    public = river(1900, 2000)
    mix = RangeMix((FOLD, CALL), np.tile(np.float32([[1], [0]]), HOLDING_COUNT))
    finished = finish_range_mix(mix, public, parse_range("AA,QTs"))
    assert (chances(finished, "9h7c")[CALL], chances(finished, "8h7c")[CALL]) == (1, 0)


def test_each_step_that_changes_the_mix_reports_it_in_order():
    mix = RangeMix(
        (FOLD, CALL, 1500, 2000), np.tile(np.float32([[0.6], [0.37], [0.02], [0.01]]), HOLDING_COUNT)
    )
    nuts = parse_range("QTs")
    played, changes = apply_steps(SOUND_STEPS, mix, Context(river(300, 900), Solved(None, (nuts, nuts))))
    assert [change.step for change in changes] == ["pooling", "guards", "hopeless calls"]
    np.testing.assert_array_equal(changes[0].before, mix.probabilities)
    np.testing.assert_array_equal(changes[-1].after, played.probabilities)
