import random
from collections import Counter

import pytest

from engine.blueprint.guards import is_sliver
from engine.bot.answer import confidence, name_options
from engine.bot.decide import decide
from engine.bot.request import DecideRequest, request_view
from engine.cards.deck import mask_of
from engine.cards.equity import equity_against_range, holds_nuts
from engine.cards.holdings import any_two
from engine.game import rules
from engine.game.rules import BOARD_SIZES, CALL, FOLD
from engine.game.view import Public, View

TO_THE_RIVER = ["raise 3", "call", "check", "check", "check", "check"]


def answers(blueprint, **request):
    view = request_view(DecideRequest(**request))
    return [decide(view, seed, blueprint, search=False) for seed in range(40)]


def played(blueprint, **request):
    return {option.action for answer in answers(blueprint, **request) for option in answer.options}


def wild_views(seed, hands):
    """Every decision of hands with odd sizes and long raising wars, at 1 to 1,000 big blinds."""
    rng = random.Random(seed)
    for _ in range(hands):
        stacks = tuple(round(100 * 1000 ** rng.random()) for _ in range(2))
        cards, actions, war = rng.sample(range(52), 7), (), rng.random()
        betting = rules.start_hand(stacks)
        while not rules.is_over(betting):
            yield View(
                tuple(cards[:2]), Public(stacks, tuple(cards[2:][: BOARD_SIZES[betting.street]]), actions)
            )
            raises = rules.can_raise(betting) and rng.random() < war
            actions += (rules.raise_by_pot(betting, 10 ** rng.uniform(-2, 1)) if raises else CALL,)
            betting = rules.apply(betting, actions[-1])


def test_every_answer_is_legal_and_free_of_howlers(each_blueprint):
    seen = Counter()
    for seed, view in enumerate(wild_views(1, 1500)):
        answer = decide(view, seed, each_blueprint, search=False)
        moves = [option.move for option in answer.options]
        assert moves == sorted(set(moves))
        assert all(rules.is_legal(view.betting, move) for move in moves)
        assert min(option.probability for option in answer.options) >= 0.05
        assert sum(option.probability for option in answer.options) == pytest.approx(1)
        assert answer.choice in answer.options
        assert 0 <= answer.confidence <= 1
        if rules.to_call(view.betting):
            nuts, sliver = holds_nuts(view.holding, view.public.board_mask), is_sliver(view.betting)
            seen.update(nuts=nuts, sliver=sliver, past_the_cap=view.betting.raises > 4)
            if FOLD in moves:
                assert not nuts
                assert (
                    not sliver
                    or equity_against_range(mask_of(view.hole), mask_of(view.board), any_two()) == 0
                )
    assert min(seen.values()) > 10


@pytest.mark.parametrize("bet", ["bet 1", "bet 4.37", "bet 19", "bet 60", "bet 96"])
@pytest.mark.parametrize("checked", [[], ["check"]])
def test_the_nuts_raise_a_river_bet_of_any_size(each_blueprint, checked, bet):
    actions = [*TO_THE_RIVER, *checked, bet]
    assert played(each_blueprint, hole="AhKh", board="QhJh2h7c3d", actions=actions) == {"raise"}


def test_the_nuts_can_still_raise_past_the_blueprints_cap(each_blueprint):
    war = ["bet 1", *(f"raise {size}" for size in range(2, 8))]
    assert played(each_blueprint, hole="AhKh", board="QhJhTh", actions=["call", "check", *war]) >= {"raise"}


def test_a_board_that_cannot_be_beaten_is_never_folded(each_blueprint):
    assert played(each_blueprint, hole="2c3d", board="AsKsQsJsTs", actions=[*TO_THE_RIVER, "all-in"]) == {
        "call"
    }


def test_a_weak_hand_calls_the_last_sliver_of_a_stack(each_blueprint):
    actions = ["raise 3", "call", "bet 95", "all-in"]
    assert played(each_blueprint, hole="3c2d", board="AsKh9d", actions=actions) == {"call"}


@pytest.mark.parametrize("stack", [20, 100, 1000])
def test_trash_folds_to_a_shove_and_aces_call(each_blueprint, stack):
    assert played(each_blueprint, hole="7c2d", stack=stack, actions=["all-in"]) == {"fold"}
    assert played(each_blueprint, hole="AcAd", stack=stack, actions=["all-in"]) == {"call"}


def test_choices_follow_the_mix_and_repeat_with_the_seed(blueprint):
    views = (view for view in wild_views(2, 100) if not view.public.actions)
    view = next(view for view in views if decide(view, 0, blueprint).confidence < 0.5)
    choices = Counter(decide(view, seed, blueprint).choice for seed in range(2000))
    for option in decide(view, 0, blueprint).options:
        assert choices[option] / 2000 == pytest.approx(option.probability, abs=0.04)
    assert decide(view, 9, blueprint) == decide(view, 9, blueprint)


@pytest.mark.parametrize(
    ("mix", "expected"), [((1, 0, 0), 1), ((0.5, 0, 0.5), 0), ((1 / 3,) * 3, 0), ((0, 0.35, 0.65), 0.066)]
)
def test_confidence_is_one_minus_the_normalised_entropy(mix, expected):
    options = name_options(rules.start_hand((10_000, 10_000)), (FOLD, CALL, 300), mix)
    assert confidence(options) == pytest.approx(expected, abs=0.001)


def test_options_are_named_by_their_real_size():
    betting = Public((10_000, 10_000), (), (250, CALL)).betting
    names = [option.name for option in name_options(betting, (CALL, 100, 167, 250, 300, 9750), [1] * 6)]
    assert names == ["check", "bet minimum", "bet third pot", "bet half pot", "bet 60% pot", "bet all-in"]
