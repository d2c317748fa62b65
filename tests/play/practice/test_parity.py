"""The browser's copy of the engine, against the Python one on shared cases."""

import json
import random
from itertools import combinations

import numpy as np
import pytest

from engine.cards.deck import mask_of
from engine.cards.evaluator import category, describe, evaluate
from engine.game import rules
from engine.game.dice import pick
from engine.opponents.features import features_of
from engine.opponents.model_file import load_network, network_document
from engine.opponents.reggie import Clone
from play.hands.scene import build_scene
from tests.engine.opponents.spots import erratic_hands, erratic_views

MODULES = ("rules", "evaluator", "features", "clone", "scene")


@pytest.fixture
def in_browser(page):
    """Map a JavaScript function of (case, the practice modules' exports, extra) over some cases."""
    page.goto("/practice/")

    def run(function, cases, extra=None):
        script = f"""async (text) => {{
            const [names, cases, extra] = JSON.parse(text);
            const modules = await Promise.all(names.map((name) => import(`/static/practice/${{name}}.js`)));
            const exported = Object.assign({{}}, ...modules);
            return JSON.stringify(cases.map((one) => ({function})(one, exported, extra)));
        }}"""
        return json.loads(page.evaluate(script, json.dumps([MODULES, cases, extra])))

    return run


def test_the_evaluator_agrees_on_every_kind_of_hand(in_browser):
    dice = random.Random(0)
    # Narrow decks make the rare hands common.
    decks = [range(52), range(32, 52), [*range(0, 52, 4), *range(1, 30, 4)], [*range(16), *range(48, 52)]]
    cases = [dice.sample(deck, size) for deck in decks for size in (5, 6, 7) for _ in range(1500)]
    cases += [list(pair) for pair in combinations(range(52), 2)]
    strengths = [evaluate(mask_of(cards)) for cards in cases]
    assert {category(strength) for strength in strengths} == set(range(9))
    found = in_browser("(cards, js) => [js.evaluate(cards), js.describe(js.evaluate(cards))]", cases)
    assert found == [[strength, describe(strength)] for strength in strengths]


def test_the_rules_agree_at_every_moment_and_on_what_is_legal(in_browser):
    cases, expected = [], []
    for hand in erratic_hands(1500):
        for count in range(len(hand.public.actions) + 1):
            betting = hand.public.rewind(count).betting
            limits = (rules.min_raise_to, rules.max_raise_to, rules.all_in_to)
            edges = [] if rules.is_over(betting) else [limit(betting) for limit in limits]
            probes = [-2, rules.FOLD, rules.CALL, *(edge + nudge for edge in edges for nudge in (-1, 0, 1))]
            cases.append([hand.public.stacks, hand.public.actions[:count], probes])
            fields = [value for name, value in betting._asdict().items() if name != "big_blind"]
            expected.append([fields, [rules.is_legal(betting, probe) for probe in probes]])
    function = """([stacks, actions, probes], js) => {
        const b = js.replay(stacks, actions).at(-1);
        return [[b.street, b.actor, b.stacks, b.bets, b.spent, b.raiseSize, b.raises, b.moves, b.aggressor,
                 b.previousAggressor, b.folder], probes.map((probe) => js.isLegal(b, probe))];
    }"""
    assert len(cases) > 5000
    assert in_browser(function, cases) == json.loads(json.dumps(expected))


def test_features_probabilities_and_samples_agree(in_browser):
    views, reggie, dice = erratic_views(600), Clone(load_network()), random.Random(0)
    cases = [
        [view.hole, view.board, view.public.stacks, view.public.actions, dice.random()] for view in views
    ]
    function = """([hole, board, stacks, actions, roll], js, model) => {
        const betting = js.replay(stacks, actions).at(-1);
        const mix = js.cloneMix(model, hole, board, betting);
        return [js.readFeatures(hole, board, betting), mix, js.sample(mix, roll)];
    }"""
    found = in_browser(function, cases, network_document(reggie.network))
    assert len(cases) > 2000
    for view, case, (features, options, action) in zip(views, cases, found, strict=True):
        mix = reggie.act(view, 0)
        assert np.abs(features - features_of(view)).max() < 1e-12
        assert {option["action"]: option["probability"] for option in options} == pytest.approx(mix, abs=1e-9)
        assert action == list(mix)[pick(np.array(list(mix.values())), case[-1])]


def test_the_browser_draws_the_same_scenes_and_results_as_the_server(in_browser):
    cases, expected = [], []
    for number, hand in enumerate(erratic_hands(500)):
        hero = number % 2
        names = ["You" if seat == hero else "Reggie" for seat in range(2)]
        hidden = [hole if seat == hero else () for seat, hole in enumerate(hand.holes)]
        moments = [(hand.public.rewind(count), hidden) for count in range(len(hand.public.actions))]
        for public, holes in [*moments, (hand.public, hand.holes)]:
            seen = {"stacks": public.stacks, "board": public.board, "actions": public.actions}
            cases.append([seen, hero, holes, names, number])
            expected.append(build_scene(public, hero, holes, names, number))
    assert in_browser("(parts, js) => js.buildScene(...parts)", cases) == expected
