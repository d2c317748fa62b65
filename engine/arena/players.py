"""Compiled players: one type for baselines, styles and the blueprint, so that one loop can seat any two."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.arena.baselines import baseline_mix
from engine.arrays import Bytes, Doubles, Ints
from engine.blueprint.abstraction import V3
from engine.blueprint.groups import build_grouping
from engine.blueprint.lines import build_lines
from engine.blueprint.policy import MAX_ACTIONS, Policy, blueprint_mix, locate
from engine.bot.dials import Dials
from engine.bot.leans import lean_holding, leans_at
from engine.bot.reads.solved_responses import NO_RESPONSES
from engine.bot.reads.state import NO_READ
from engine.game.agent import FinishedHand, Mix
from engine.game.dice import roll
from engine.game.rules import Betting, BySeat, start_hand
from engine.game.view import Public, View
from engine.kernel import kernel
from engine.opponents.rule_engine import weigh_rules
from engine.opponents.tendencies import Tendencies

STYLE, BLUEPRINT = -1, -2  # the other kinds are the baselines

_SIZE_ROLLS = 1 << 21  # far from the rolls that choose actions and translate bets


class CompiledPlayer(NamedTuple):
    """Each kind reads only its own fields."""

    kind: int
    policy: Policy
    tendencies: Tendencies = Tendencies()
    dials: Dials = Dials()
    read: Doubles = NO_READ  # the loop updates it in place
    responses: Bytes = NO_RESPONSES  # the solver's, to that read


class PublicState(NamedTuple):
    """The public part of the fair view, as kernels take it."""

    stacks: BySeat
    history: Ints  # the hand's actions so far
    betting: Betting
    board_mask: int
    texture: int
    hand_number: int  # in the session


@cache
def empty_policy() -> Policy:
    """For players that have no blueprint. It still carries the equity table."""
    return Policy(
        build_lines(V3), build_grouping(V3), np.zeros((0, 0, 0, 0), np.int32), np.zeros(0, np.uint8)
    )


@kernel
def player_mix(
    player: CompiledPlayer, situation: PublicState, holding: int, seed: int, actions: Ints, mix: Doubles
) -> int:
    """Fill in distinct ascending actions and their probabilities, and return how many there are."""
    stacks, history, betting, board_mask, texture, hand_number = situation
    table = player.policy.grouping.equities
    if player.kind == BLUEPRINT:
        place = locate(player.policy, start_hand(stacks), history, betting, seed)
        count = blueprint_mix(player.policy, place, betting, holding, board_mask, texture, actions, mix)
        leans = leans_at(betting, player.dials, player.read, len(player.responses) > 0)
        lean_holding(
            table, player.responses, leans, betting, holding, board_mask, actions[:count], mix[:count]
        )
        return count
    if player.kind == STYLE:
        verdicts = weigh_rules(player.tendencies, table, holding, board_mask, betting, history, hand_number)
        return _merge_rules(verdicts.actions, verdicts.chances, actions, mix)
    return baseline_mix(player.kind, betting, roll(seed, _SIZE_ROLLS + len(history)), actions, mix)


@kernel
def _merge_rules(rule_actions: Ints, chances: Doubles, actions: Ints, mix: Doubles) -> int:
    """Several of a style's rules may come to the same action."""
    count = 0
    for rule in range(len(chances)):
        if chances[rule] > 0:
            place = 0
            while place < count and actions[place] < rule_actions[rule]:
                place += 1
            if place == count or actions[place] != rule_actions[rule]:
                for later in range(count, place, -1):
                    actions[later], mix[later] = actions[later - 1], mix[later - 1]
                actions[place], mix[place] = rule_actions[rule], 0.0
                count += 1
            mix[place] += chances[rule]
    return count


def situation_of(public: Public, hand_number: int) -> PublicState:
    history = np.array(public.actions, np.int64)
    return PublicState(public.stacks, history, public.betting, public.board_mask, public.texture, hand_number)


class CompiledAgent:
    """A compiled player, seated where a Python agent is expected."""

    def __init__(self, player: CompiledPlayer, hand_number: int = 0) -> None:
        self._player, self._hand_number = player, hand_number

    def act(self, view: View, seed: int) -> Mix:
        actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS)
        count = player_mix(
            self._player, situation_of(view.public, self._hand_number), view.holding, seed, actions, mix
        )
        return dict(zip(actions[:count].tolist(), mix[:count].tolist(), strict=True))

    def observe(self, hand: FinishedHand) -> None:
        self._hand_number += 1
