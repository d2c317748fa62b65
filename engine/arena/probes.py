"""Asking a strategy what it would do with other holdings. A probe never sees the agent's real cards."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.arena.players import CompiledPlayer, PublicState, player_mix, situation_of
from engine.arena.specs import AgentSpec
from engine.arrays import Doubles, Ints
from engine.blueprint.mixes import likelihood
from engine.blueprint.policy import MAX_ACTIONS
from engine.bot.agent import Bluffr
from engine.cards.holdings import HOLDINGS
from engine.game.agent import Agent
from engine.game.dealer import choose
from engine.game.dice import derive_seed
from engine.game.rules import CALL
from engine.game.view import Public, View
from engine.kernel import kernel

# From (public, action, holdings, dice, the hand's number) to each holding's chance of that action.
Probe = Callable[[Public, int, Ints, int, int], Doubles]

# What a raise of another size counts for. Sizes may be drawn at random, so an exact match can be rare.
_OTHER_SIZE = 1e-3


def probe_for(spec: AgentSpec) -> Probe:
    if spec.compiled:
        return partial(_probe_player, spec.model())
    agent = spec.start()
    return partial(_probe_search, agent) if isinstance(agent, Bluffr) else partial(_probe_agent, agent)


def _probe_player(
    player: CompiledPlayer, public: Public, action: int, holdings: Ints, seed: int, hand_number: int
) -> Doubles:
    return _chances(player, situation_of(public, hand_number), action, holdings, seed)


@kernel
def _chances(
    player: CompiledPlayer, situation: PublicState, action: int, holdings: Ints, seed: int
) -> Doubles:
    """Each holding gets dice of its own, which averages over the ways that a bet may be translated."""
    actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS, np.float64)
    chances = np.zeros(len(holdings), np.float64)
    for place, holding in enumerate(holdings):
        for option in range(player_mix(player, situation, holding, derive_seed(seed, place), actions, mix)):
            chances[place] += mix[option] * _likeness(actions[option], action)
    return chances


@kernel
def _likeness(option: int, action: int) -> float:
    return 1.0 if option == action else _OTHER_SIZE if min(option, action) > CALL else 0.0


def _probe_agent(
    agent: Agent, public: Public, action: int, holdings: Ints, seed: int, hand_number: int
) -> Doubles:
    chances = np.zeros(len(holdings))
    for place, (low, high) in enumerate(HOLDINGS[holdings].tolist()):
        chosen, mix = choose(agent, View((low, high), public), derive_seed(seed, place))
        chances[place] = sum(
            chance * _likeness(option, action) for option, chance in (mix or {chosen: 1.0}).items()
        )
    return chances


def _probe_search(
    agent: Bluffr, public: Public, action: int, holdings: Ints, seed: int, hand_number: int
) -> Doubles:
    """One search answers for every holding. The same dice all hand long let it reuse earlier streets."""
    low, high = HOLDINGS[holdings[0]].tolist()
    mix = agent.range_mix(View((low, high), public), hand_number)
    return likelihood(mix, public.betting, action)[holdings].astype(np.float64)
