import numpy as np
import pytest

from engine.bot.belief import NO_STREET, Viewpoint
from engine.bot.replay import ranges_by_step
from engine.cards.holdings import HOLDING_MASKS
from engine.game.rules import CALL, FOLD, RIVER
from engine.game.view import Public
from tests.engine.search.hands import BOARD, SHORT, TO_RIVER, TO_TURN, search


@pytest.mark.parametrize("searched", [True, False])
@pytest.mark.parametrize("actions", [(*TO_RIVER, 250, FOLD), (*TO_TURN, 1000, CALL), (1250, CALL), (FOLD,)])
def test_every_step_has_two_ranges_that_know_only_the_cards_dealt_so_far(blueprint, actions, searched):
    public = Public(SHORT, BOARD, actions)
    steps = ranges_by_step(Viewpoint(blueprint, 0, 1, RIVER if searched else NO_STREET), public)
    assert len(steps) == len(actions) + 1
    assert (np.array(steps[0]) == 1).all()
    for count, ranges in enumerate(steps):
        for weights in ranges:
            assert weights.max() == 1
            assert not weights[HOLDING_MASKS & public.rewind(count).board_mask > 0].any()


def test_the_replay_shows_the_ranges_that_the_search_decided_on(blueprint):
    public = Public(SHORT, BOARD, (*TO_RIVER, CALL, 311, CALL))
    seen = search(blueprint, public.rewind(len(public.actions) - 1)).solved.ranges
    shown = ranges_by_step(Viewpoint(blueprint, 0, 1), public)[-2]
    np.testing.assert_allclose(shown, [weights / weights.max() for weights in seen])
