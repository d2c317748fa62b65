"""The two fields of opponents that an agent is measured against: the bench and the crowd."""

from collections.abc import Iterable

from engine.arena.plan import MatchPlan
from engine.arena.specs import AgentSpec, StyleSpec
from engine.game.dice import derive_seed
from engine.game.rules import BIG_BLIND
from engine.opponents.crowd import make_crowd
from engine.opponents.styles import STYLES, Style

BENCH_HANDS = 40_000
CROWD_PLAYERS, CROWD_HANDS = 150, 20_000
FIELD_STACK = 100 * BIG_BLIND

_CARDS = 1 << 40  # keeps the seeds of the cards apart from those that make the crowd


def bench_plans(agent: AgentSpec, hands: int = BENCH_HANDS, seed: int = 0) -> list[MatchPlan]:
    return field_plans(agent, STYLES.values(), hands, seed)


def crowd_plans(
    agent: AgentSpec, players: int = CROWD_PLAYERS, hands: int = CROWD_HANDS, seed: int = 0
) -> list[MatchPlan]:
    return field_plans(agent, make_crowd(players, seed), hands, seed)


def field_plans(agent: AgentSpec, styles: Iterable[Style], hands: int, seed: int) -> list[MatchPlan]:
    """A match against each style, each on cards of its own so that their errors are independent."""
    return [
        MatchPlan(
            agent,
            StyleSpec(style.name, style),
            (hands + 1) // 2,
            derive_seed(seed, _CARDS + number),
            FIELD_STACK,
        )
        for number, style in enumerate(styles)
    ]
