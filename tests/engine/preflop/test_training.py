from threading import Event

import numpy as np
import pytest

from engine.blueprint.preflop_file import load_preflop, read_preflop, write_preflop
from engine.cards.holdings import STARTING_HAND_NAMES, any_two
from engine.cli import leaf_training
from engine.errors import InputError
from engine.game.rules import CALL
from engine.game.view import Public
from engine.jobs.executor import InlineExecutor
from engine.preflop import samples
from engine.preflop.fitting import fit_leaves, flop_features
from engine.preflop.samples import Sample
from engine.preflop.training import LeafTraining, load_leaf_training
from engine.search.preflop_leaves import pot_terms

OPENED = Public((10_000, 10_000), (), (250, CALL))


def added_in(table, public):
    return [
        dict(zip(STARTING_HAND_NAMES, own, strict=True))
        for own in np.tensordot(pot_terms(public.betting), table, 1)
    ]


def test_the_fit_averages_a_planted_gain_over_all_flops_not_only_those_sampled():
    generator, planted = np.random.default_rng(0), []
    for _ in range(150):
        flop = Public(OPENED.stacks, tuple(generator.choice(52, 3, replace=False).tolist()), OPENED.actions)
        live, draws = any_two(flop.board_mask), flop_features(flop.board_mask)[:, 12]
        gains = np.array(
            [-np.average(draws, weights=live) * live, draws]
        )  # the button's flush draws win a pot
        planted.append(Sample(flop, np.array([live, live]), gains))
    button = added_in(fit_leaves(planted), OPENED)[1]
    # Two suited cards flop a flush draw 10.9% of the time, and two of different suits 2.2%.
    assert button["J7s"] - button["J7o"] == pytest.approx(0.109 - 0.022, abs=0.015)


def test_the_shipped_leaves_agree_with_what_players_know():
    big_blind, button = added_in(load_preflop().added, OPENED)
    for seat in (big_blind, button):
        assert seat["AA"] > seat["QQ"] > seat["TT"] > seat["76s"] > seat["76o"] > seat["K2o"]
    assert np.mean(list(button.values())) > np.mean(list(big_blind.values()))


def test_a_run_that_was_stopped_goes_on_to_the_same_file(tmp_path, monkeypatch):
    monkeypatch.setattr(samples, "ITERATIONS", 2)
    monkeypatch.setattr(leaf_training, "DEPTHS", (2,))
    whole, resumed, stop = tmp_path / "whole", tmp_path / "resumed", Event()

    def train(training, out):
        return leaf_training.train_preflop(
            training, 2, out, out.with_suffix(".saved"), InlineExecutor(), stop
        )

    assert train(LeafTraining(3), whole)["iterations"] == 2
    stop.set()
    assert train(LeafTraining(3), resumed)["iterations"] == 1
    assert not resumed.exists()
    stop.clear()
    train(load_leaf_training(resumed.with_suffix(".saved")), resumed)
    first, second = read_preflop(whole), read_preflop(resumed)
    assert first.added.any()
    np.testing.assert_array_equal(first.added, second.added)
    np.testing.assert_array_equal(first.book.mixes, second.book.mixes)


@pytest.mark.parametrize("field", ["rows", "first_children"])
def test_a_file_whose_indexes_point_outside_it_is_refused(tmp_path, field):
    shipped = load_preflop()
    book = shipped.book._replace(**{field: getattr(shipped.book, field) + np.int32(1)})
    write_preflop(shipped._replace(book=book), tmp_path / "bad")
    with pytest.raises(InputError, match="do not fit together"):
        read_preflop(tmp_path / "bad")
