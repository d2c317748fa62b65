from itertools import pairwise

import numpy as np

from engine.blueprint.pooling import _blend, is_due


def blended(regrets, paces, only_adjacent=False):
    regrets = np.array(regrets, np.float32)
    _blend(regrets[None, :, None], np.array(paces, np.float32), 0.5, only_adjacent)
    return regrets


def test_a_situation_never_seen_takes_after_its_neighbours_and_an_untried_slot_stays_so():
    assert blended([[8, -4, 0], [0, 0, 0]], [1, 1, 1]).tolist() == [[6, -3, 0], [2, -1, 0]]


def test_neighbours_that_disagree_keep_their_own_best_actions():
    regrets = blended([[1, -100, -1], [-100, 1, -1]], [1, 1, 0.01])
    assert (regrets > 0).tolist() == [[True, False, False], [False, True, False]]


def test_along_equities_only_the_next_group_counts():
    assert blended([[8, 0], [0, 0], [0, 0]], [1, 1], only_adjacent=True)[:, 0].tolist() == [6, 2, 0]


def test_pooling_comes_nine_times_to_a_doubling():
    assert sum(is_due(*ends) for ends in pairwise(range(100_000, 200_001, 1000))) == 9
    assert not is_due(0, 1000)
