import numpy as np
import pytest

from engine.blueprint.abstraction import V3
from engine.blueprint.lines import ROOT, build_lines
from engine.blueprint.mixes import holding_mix, range_mix
from engine.blueprint.translation import find_place
from engine.bot.belief import blueprint_ranges
from engine.cards.deck import parse_cards
from engine.cards.holdings import HOLDINGS, holding_index
from engine.game.rules import CALL, start_hand
from engine.game.view import Public, View

LINES = build_lines(V3)
STACKS = (10_000, 10_000)
THIRD, HALF, POT, TWO_POTS, ALL_IN = LINES.children[ROOT, [2, 3, 4, 6, 7]]


def places(*flop_actions):
    """After a flop with 600 in the pot, over many seeds."""
    history = np.array([300, CALL, *flop_actions])
    return [find_place(LINES, start_hand(STACKS), history, seed) for seed in range(2000)]


@pytest.mark.parametrize(("bet", "line"), [(200, THIRD), (300, HALF), (1200, TWO_POTS), (9700, ALL_IN)])
def test_a_size_on_the_menu_is_always_itself(bet, line):
    assert {(place.line, place.ignores_bet) for place in places(bet)} == {(line, False)}


def test_a_size_between_two_is_split_pseudo_harmonically():
    lines = [place.line for place in places(450)]
    assert set(lines) == {HALF, POT}
    assert lines.count(HALF) / len(lines) == pytest.approx(3 / 7, abs=0.03)


def test_a_bet_below_the_smallest_size_is_sometimes_a_check():
    assert np.mean([place.ignores_bet for place in places(100)]) == pytest.approx(3 / 7, abs=0.03)


def test_a_bet_keeps_its_translation_for_the_rest_of_the_street():
    assert [LINES.parents[place.line] for place in places(450, 1950)] == [place.line for place in places(450)]


def test_a_holding_plays_its_column_of_the_range_mix(blueprint):
    public = Public(STACKS, parse_cards("Td9d6h"), (250, CALL, CALL, 370))
    whole = range_mix(blueprint, public, 4)
    for holding in np.flatnonzero(whole.probabilities.any(axis=0))[::37]:
        actions, mix = holding_mix(blueprint, View(tuple(HOLDINGS[holding].tolist()), public), 4)
        assert tuple(actions) == whole.actions
        assert mix == pytest.approx(whole.probabilities[:, holding])


def test_a_three_bet_leaves_aces_in_the_range_and_takes_out_trash_and_blocked_cards(blueprint):
    weights = blueprint_ranges(blueprint, Public(STACKS, parse_cards("Td9d6h"), (250, 900, CALL)), seed=1)[0]
    aces, trash, blocked = (weights[holding_index(*parse_cards(cards))] for cards in ("AhAc", "8h3c", "TdTh"))
    assert aces > 5 * trash
    assert blocked == 0
