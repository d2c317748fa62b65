import numpy as np

from engine.game.dice import pick, roll


def test_rolls_are_even_and_unrelated_across_neighbouring_seeds_and_indexes():
    rolls = np.array([[roll(seed, index) for index in range(200)] for seed in range(200)])
    assert np.abs(np.histogram(rolls, 10, (0, 1))[0] - 4000).max() < 250
    for shifted in (
        np.roll(rolls, 1, axis=0),
        np.roll(rolls, 1, axis=1),
        np.roll(rolls, (1, -1), axis=(0, 1)),
    ):
        assert abs(np.corrcoef(rolls.ravel(), shifted.ravel())[0, 1]) < 0.02


def test_an_action_with_no_probability_is_never_picked():
    mix = np.array([0, 0.25, 0, 0.7499, 0])
    assert [pick(mix, uniform) for uniform in (0.0, 0.249, 0.25, 0.99999)] == [1, 1, 3, 3]
