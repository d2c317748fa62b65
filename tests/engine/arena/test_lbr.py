from dataclasses import replace

import numpy as np
import pytest

from engine.arena.lbr import ResponderSpec, lbr_plans
from engine.arena.lbr_luck import range_winnings
from engine.arena.loop import DealtHand
from engine.arena.match import play_match, play_matches
from engine.arena.registry import parse_agent
from engine.bot.luck import all_in_adjusted
from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import HOLDINGS, any_two
from engine.game.dealer import record_hand
from engine.game.mix import RangeMix
from engine.game.rules import CALL, FOLD, PREFLOP
from engine.game.view import Public, View
from engine.jobs.executor import InlineExecutor

STACKS = (20_000, 20_000)


def response(target, hole, board, *actions):
    responder = ResponderSpec("responder", parse_agent(target), PREFLOP).start()
    return responder.act(View(parse_cards(hole), Public(STACKS, parse_cards(board), actions)), 1)


def test_it_takes_over_3000_from_always_call():
    score = play_match(lbr_plans(parse_agent("always-call"), 240, 0, STACKS[0])[-1])
    assert score.bb_per_100 + score.margin < -3000


def test_it_takes_every_blind_from_always_fold():
    assert play_match(lbr_plans(parse_agent("always-fold"), 40, 0, STACKS[0])[0]).bb_per_100 <= -70


@pytest.mark.parametrize(("target", "answer"), [("always-raise", CALL), ("nit", FOLD)])
def test_it_reads_the_range_behind_a_bet(target, answer):
    raised = 300 if target == "always-raise" else 250
    action = response(target, "Ah8d", "", raised, 1000, 3000)
    assert min(action, CALL) == answer


def test_it_probes_a_python_agent_too():
    river = ("KsTs7d4c2h", *(CALL,) * 6)
    assert response("tests.engine.arena.sample_agents:Coin", "KhKd", *river) == 19_900
    assert response("tests.engine.arena.sample_agents:Coin", "5d3c", *river) in (CALL, 100)


class Shover:
    """On the button it goes all-in more often the higher its cards are, and otherwise folds."""

    shoves = (HOLDINGS.sum(axis=1) / 101).astype(np.float32)

    def range_mix(self, view, seed):
        return RangeMix((FOLD, 1000), np.array([1 - self.shoves, self.shoves]))


@pytest.mark.parametrize("reply", [FOLD, CALL])
def test_taking_out_the_luck_leaves_the_mean_over_every_holding_and_action(reply):
    hole, real, adjusted = parse_cards("Ks9d"), [], []
    for holding in np.flatnonzero(any_two(mask_of(hole))):
        own = HOLDINGS[holding].tolist()
        cards = np.array([*hole, *own, *[card for card in range(9) if card not in own][:5]])
        for actions, chance in (
            ((FOLD,), 1 - Shover.shoves[holding]),
            ((1000, reply), Shover.shoves[holding]),
        ):
            hand = record_hand((1000, 1000), cards, actions, {})
            real.append(chance * all_in_adjusted(hand.seen_by(1)))
            adjusted.append(
                chance * range_winnings(Shover(), PREFLOP, DealtHand(cards, 1, (0, 0), 0, 0), hand)
            )
    assert sum(adjusted) == pytest.approx(sum(real), rel=1e-4)


def test_and_makes_the_usual_hand_of_a_match_far_less_extreme():
    plan = lbr_plans(parse_agent("bluffr-blueprint"), 40, 3, STACKS[0])[1]
    results = play_matches([plan, replace(plan, aivat=True)], InlineExecutor())
    plain, adjusted = (np.median(np.abs(results.chips(match))) for match in range(2))
    assert adjusted < plain / 2
