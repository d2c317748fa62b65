from functools import cache

import numpy as np
import pytest

from engine.arena.registry import parse_agent
from engine.arena.statistics import mean_and_margin
from engine.bot.luck import hand_values
from engine.cards.deck import parse_cards
from engine.game.dealer import deal_cards, play_hand
from engine.game.rules import CALL, FOLD
from engine.game.view import Public

STACKS = (10_000, 10_000)
HOLES = (parse_cards("AcAd"), parse_cards("KhKs"))
KING_ON_THE_RIVER = parse_cards("2s7h9d3cKd")
TO_THE_TURN = (CALL,) * 4


def test_an_all_in_on_the_turn_is_credited_at_its_outs():
    values = hand_values(Public(STACKS, KING_ON_THE_RIVER, (*TO_THE_TURN, 9900, CALL)), HOLES, 0)
    assert values.raw == -10_000
    assert values.all_in_adjusted == pytest.approx(10_000 * (42 - 2) / 44)


def test_a_river_showdown_and_a_fold_are_not_adjusted():
    showdown = hand_values(
        Public(STACKS, KING_ON_THE_RIVER, (*TO_THE_TURN, CALL, CALL, 9900, CALL)), HOLES, 1
    )
    fold = hand_values(Public(STACKS, (), (300, FOLD)), (None, HOLES[1]), 1)
    assert (showdown[:2], fold[:2]) == ((10_000, 10_000), (100, 100))


def test_a_hand_that_is_checked_down_was_all_luck():
    assert hand_values(Public(STACKS, KING_ON_THE_RIVER, (CALL,) * 8), HOLES, 0, {}).aivat == pytest.approx(0)


def test_the_correction_for_a_known_mix_has_mean_zero():
    mix = {FOLD: 0.2, CALL: 0.5, 9900: 0.3}
    endings = {FOLD: (FOLD,), CALL: (CALL,), 9900: (9900, CALL)}
    before = (*TO_THE_TURN, CALL, CALL, 200)

    def correction(action):
        public = Public(STACKS, KING_ON_THE_RIVER, before + endings[action])
        return (
            hand_values(public, HOLES, 0, {len(before): mix}).aivat - hand_values(public, HOLES, 0, {}).aivat
        )

    assert abs(correction(FOLD)) > 100
    assert sum(chance * correction(action) for action, chance in mix.items()) == pytest.approx(0, abs=1e-9)


@cache
def played_hands():
    agents = [parse_agent(name).start() for name in ("loose-aggressive", "calling-station")]
    return [play_hand(agents, STACKS, deal_cards(seed), (seed + 10**6, seed + 10**7)) for seed in range(1500)]


@pytest.mark.parametrize("all_known", [True, False])
def test_taking_out_luck_keeps_the_mean_and_narrows_the_spread(all_known):
    values = [
        hand_values(hand.public, hand.holes, 0, hand.mixes if all_known else None) for hand in played_hands()
    ]
    raw, _, aivat = np.array(values).T
    shift, margin = mean_and_margin(aivat - raw)
    assert abs(shift) < 1.5 * margin
    assert aivat.std() < raw.std()
