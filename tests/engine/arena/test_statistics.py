import numpy as np
import pytest

from engine.arena.match import play_match
from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.arena.statistics import Score, combine, mean_and_margin, score_deals, t_quantile


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (5, 2.571), (9, 2.262), (30, 2.042), (10**6, 1.960)]
)
def test_t_quantiles_match_the_printed_table(freedom, tabled):
    assert t_quantile(freedom) == pytest.approx(tabled, abs=1e-3)


def test_fewer_than_two_values_have_no_margin():
    assert (mean_and_margin([]), mean_and_margin([3.0])) == ((0, None), (3, None))


@pytest.mark.parametrize(
    ("name", "aivat"),
    [("random", False), ("maniac", True), ("bluffr-blueprint", False)],
)
def test_margins_cover_the_truth_about_95_times_in_100(name, aivat):
    agent = parse_agent(name)  # against itself, so the truth is 0
    scores = [
        play_match(MatchPlan(agent, agent, 10 if aivat else 60, seed, aivat=aivat)) for seed in range(300)
    ]
    assert 0.92 <= np.mean([score.verdict == "unclear" for score in scores]) <= 0.985


def test_batch_means_allow_for_streaks_that_plain_margins_miss():
    generator = np.random.default_rng(1)
    streaky = [np.repeat(generator.normal(size=(500, 2)), 20, axis=0) for _ in range(300)]
    assert np.mean([score_deals(chips, batched=True).verdict == "unclear" for chips in streaky]) > 0.91
    assert np.mean([score_deals(chips).verdict == "unclear" for chips in streaky]) < 0.5


def test_a_win_counts_only_beyond_the_margin():
    verdicts = [Score(100, mean, margin).verdict for mean, margin in ((6, 5), (5, 5), (-6, 5), (9, None))]
    assert verdicts == ["win", "unclear", "loss", "unclear"]


def test_independent_matches_combine_by_their_hands():
    assert combine([Score(100, 10, 3), Score(100, 30, 4)]) == Score(200, 20, 2.5)
