"""How a match went: its hands level by level, and the graph of the player's chips."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.game.rules import BIG_BLIND
from engine.game.sit_and_go import CHIPS_IN_PLAY, STARTING_CHIPS, match_chips
from play.models import SitAndGo
from play.review.chart import SIZE, ResultsGraph, Tick, round_step
from play.review.models import Entry

_RULE = STARTING_CHIPS // 2  # chips between the graph's lines


class MatchHand(NamedTuple):
    number: int
    entry: Entry
    depth: int  # the effective stack, in the engine's chips
    net: int  # in match chips
    chips: int  # the player's, afterwards


class PlayedLevel(NamedTuple):
    number: int
    blinds: str
    hands: list[MatchHand]


def match_hands(entries: Sequence[Entry]) -> list[MatchHand]:
    found = []
    for number, entry in enumerate(entries, 1):
        hand = entry.hand
        net, chips = (
            match_chips(one, hand.big_blind) for one in (hand.net, hand.stacks[hand.seat] + hand.net)
        )
        found.append(MatchHand(number, entry, min(hand.stacks), net, chips))
    return found


def by_level(match: SitAndGo, hands: Sequence[MatchHand]) -> list[PlayedLevel]:
    return [
        PlayedLevel(match.schedule.level_of(big_blind), match.blinds_text(big_blind), list(group))
        for big_blind, group in groupby(hands, lambda one: one.entry.hand.big_blind)
    ]


def chips_graph(hands: Sequence[MatchHand]) -> ResultsGraph:
    """The stack after each hand, then the same less the all-ins' luck so far, and less all luck."""
    luck = np.cumsum([_luck(one.entry) for one in hands], axis=0).T
    lines = np.pad([one.chips for one in hands] - luck, ((0, 0), (1, 0)), constant_values=STARTING_CHIPS)
    low = int(min(lines.min(), 0) // _RULE) * _RULE
    high = -int(-max(lines.max(), CHIPS_IN_PLAY) // _RULE) * _RULE
    count = len(hands)
    return ResultsGraph(
        lines=[
            " ".join(
                f"{SIZE * hand / count:.1f},{SIZE * (high - chips) / (high - low):.1f}"
                for hand, chips in enumerate(line)
            )
            for line in lines
        ],
        band="",
        across=[Tick(100 * hand / count, str(hand)) for hand in range(0, count + 1, round_step(count))],
        down=[
            Tick(100 * (high - chips) / (high - low), f"{chips:,}") for chips in range(low, high + 1, _RULE)
        ],
    )


def _luck(entry: Entry) -> list[float]:
    """By measure, in match chips."""
    measures = entry.net, entry.all_in_net, entry.luck_net
    return [0.0 if net is None else (entry.net - net) * entry.hand.big_blind / BIG_BLIND for net in measures]
