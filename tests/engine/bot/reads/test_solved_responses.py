import numpy as np
import pytest

from engine.bot.decide import decide
from engine.bot.reads.report import report_read
from engine.bot.reads.solved_responses import SHAPE, VS_OPEN, load_responses
from engine.cards.deck import parse_cards
from engine.cards.holdings import COMBINATIONS
from engine.game.view import Public, View
from engine.preflop.response_making import EDGES, modelled, solve_response, sound_play
from tests.engine.bot.reading import changes, read_of, spot


def test_one_who_gives_up_after_the_flop_is_met_with_more_hands_and_is_told_so(blueprint):
    read = read_of(blueprint, folds_postflop=0.35, folds_to_c_bets=0.35)
    assert changes(blueprint, spot(250), read)["fold"] < -0.15
    (reason,) = decide(View(parse_cards("9c3d"), spot(250)), 0, blueprint, read=read).reasons
    assert reason.startswith("The solver's response")
    assert "solves the preflop against you" in report_read(read)["adjustments"][-1]


def test_the_response_follows_the_habits_before_the_flop(blueprint):
    folder, caller = (read_of(blueprint, c_bets=0.2, folds_to_three_bets=gap) for gap in (0.35, -0.35))
    bluffs = [changes(blueprint, spot(250), read, equities=(0, 0.5))["bet"] for read in (folder, caller)]
    assert bluffs[0] > bluffs[1] + 0.15


@pytest.mark.parametrize(
    ("public", "habits"),
    [
        (spot(250), {"folds_postflop": 0.149}),
        (spot(250), {"folds_postflop": 0.35, "won": -1000}),
        (spot(800), {"folds_postflop": 0.35}),
        (Public((3000, 3000), actions=(200,)), {"folds_postflop": 0.35}),
    ],
    ids=["in the dead zone", "without trust", "against a size not solved", "with short stacks"],
)
def test_the_response_does_not_play(blueprint, public, habits):
    assert not any(changes(blueprint, public, read_of(blueprint, **habits)).values())


def test_the_stored_responses_are_the_solvers():
    """Within what new leaves may change. Beyond that, write them again: see docs/reads.md."""
    solved = solve_response(modelled(sound_play(), (0, 1, 0, 1)), EDGES[0])
    stored = load_responses().reshape(SHAPE)
    gaps = [
        np.abs(solved / 255 - one / 255).mean(axis=(0, 3))
        for one in (stored[1, 2, 1, 2, 0], stored[1, 0, 1, 0, 0])
    ]
    assert np.average(gaps[0], axis=1, weights=COMBINATIONS).mean() < 0.05
    assert np.average(gaps[1][VS_OPEN], weights=COMBINATIONS) > 0.1
