import random

import numpy as np
import pytest

from engine.blueprint.guards import RAREST_PLAYED, is_sliver
from engine.blueprint.mixes import holding_mix
from engine.bot.decide import decide
from engine.bot.dials import CENTRED, Dials
from engine.bot.leans import lean_holding, leans_at
from engine.bot.reads.rates import RATE_KEYS
from engine.bot.reads.read import Read
from engine.bot.reads.solved_responses import load_responses
from engine.cards.deck import parse_cards
from engine.cards.equity import holds_nuts
from engine.game.rules import CALL, FOLD, all_in_to
from engine.game.view import View
from tests.engine.bot.reading import TO_THE_RIVER, read_of, spot
from tests.engine.bot.test_answer import wild_views


def wild_adjustments(blueprint, seed):
    rng = random.Random(seed)
    for view in wild_views(seed, 800):
        dials = Dials(*(rng.choice([-1.0, 0.0, 1.0, rng.uniform(-1, 1)]) for _ in range(2)))
        gaps = {key: rng.uniform(-0.4, 0.6) for key in RATE_KEYS}
        yield view, dials, read_of(blueprint, won=rng.uniform(-50, 80), **gaps)


def test_every_adjusted_mix_keeps_the_safeguards(blueprint, equity_table):
    moved = 0
    for view, dials, read in wild_adjustments(blueprint, 1):
        actions, plain = holding_mix(blueprint, view, 0)
        mix, leans = plain.copy(), leans_at(view.betting, dials, read.state)
        lean_holding(
            equity_table,
            load_responses(),
            leans,
            view.betting,
            view.holding,
            view.public.board_mask,
            actions,
            mix,
        )
        stepped = decide(view, 0, blueprint, dials=dials, read=read).options
        assert [option.probability for option in stepped] == mix[mix > 0].tolist()
        moved += not np.array_equal(mix, plain)
        assert mix.sum() == pytest.approx(1)
        assert mix[mix != 0].min() >= RAREST_PLAYED - 1e-9
        all_in = (actions > CALL) & (actions >= all_in_to(view.betting))
        assert (mix[all_in] <= plain[all_in]).all()
        if actions[0] == FOLD and (
            is_sliver(view.betting) or holds_nuts(view.holding, view.public.board_mask)
        ):
            assert mix[0] <= plain[0]
    assert moved > 500


def test_centred_dials_and_a_new_read_leave_the_answer_exactly_as_it_was(blueprint):
    for view in wild_views(2, 100):
        answer = decide(view, 0, blueprint, dials=CENTRED, read=Read.new(blueprint))
        assert answer == decide(view, 0, blueprint)
        assert (answer.options, answer.reasons) == (answer.plain, ())


def test_an_answer_has_reasons_exactly_when_it_was_adjusted(blueprint):
    for view, dials, read in wild_adjustments(blueprint, 3):
        answer = decide(view, 0, blueprint, dials=dials, read=read)
        assert answer.plain == decide(view, 0, blueprint).options
        assert bool(answer.reasons) == (answer.options != answer.plain)


def test_a_reason_never_contradicts_the_change_that_it_explains(blueprint):
    checked = 0
    for view, _, read in wild_adjustments(blueprint, 4):
        answer = decide(view, 0, blueprint, read=read)
        effects = {reason.split("so Bluffr ")[1] for reason in answer.reasons}
        if len(effects) == 1 and (effect := effects.pop()).endswith("more often."):
            word = effect.split()[0].removesuffix("s")
            before, after = (
                sum(option.probability for option in options if option.action == word)
                for options in (answer.plain, answer.options)
            )
            assert after > before
            checked += 1
    assert checked > 100


def test_the_reasons_name_only_what_bears_on_the_spot(blueprint):
    read = read_of(blueprint, big_bluffs=0.5, folds_preflop=0.4, small_bluffs=-0.35)
    views = [View(parse_cards(hole), spot(*TO_THE_RIVER, 1000)) for hole in ("Ac3d", "4c4d", "2d3d", "Ac7d")]
    reasons = {reason for view in views for reason in decide(view, 0, blueprint, read=read).reasons}
    assert reasons == {
        "You have shown a bluff after 90% of your big river bets, against a norm of 40%, "
        "so Bluffr calls with this hand more often."
    }


@pytest.mark.parametrize("search", [False, True])
def test_the_whole_range_is_adjusted_too_and_never_depends_on_the_hole_cards(blueprint, search):
    public, read = spot(2500, CALL, *TO_THE_RIVER[2:], CALL), read_of(blueprint, folds_to_river_bets=0.4)
    views = [View(parse_cards(hole), public) for hole in ("QcTc", "7c4c")]
    first, second = (
        decide(
            view,
            0,
            blueprint,
            search=search,
            dials=Dials(0.5, 0.0),
            read=read,
            deadline=600,
            whole_range=True,
        )
        for view in views
    )
    assert first.source == second.source == ("search" if search else "blueprint")
    assert first.whole_range.options == second.whole_range.options
    column = first.whole_range.mix.probabilities[:, views[1].holding]
    assert column[column > 0] == pytest.approx([option.probability for option in second.options], abs=1e-5)


def test_a_search_that_runs_out_of_time_says_that_the_blueprint_answered(blueprint):
    view = View(parse_cards("QcTc"), spot(333, CALL))
    assert decide(view, 0, blueprint, search=True, deadline=0) == decide(view, 0, blueprint)
