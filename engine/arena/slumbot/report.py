"""What a log of hands against Slumbot adds up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from engine.arena.slumbot.log import LoggedHand
from engine.arena.statistics import score_hands
from engine.bot.luck import all_in_adjusted
from engine.game.agent import FinishedHand
from engine.game.rules import STREET_NAMES
from engine.game.words import action_word

ACTION_WORDS = ("fold", "check", "call", "bet", "raise")


def summarise(log: Sequence[LoggedHand]) -> dict[str, Any]:
    """Slumbot's own figure for a hand stands. One that differs from ours is counted as a mismatch."""
    finished = [(hand.winnings, hand.as_seen()) for hand in log if hand.winnings is not None]
    raw = score_hands([chips for chips, _ in finished])
    adjusted = score_hands([chips + all_in_adjusted(hand) - hand.winnings for chips, hand in finished])
    seen = [hand for _, hand in finished]
    return asdict(adjusted) | {
        "seconds": sum(hand.seconds for hand in log),
        "raw_bb_per_100": raw.bb_per_100,
        "raw_margin": raw.margin,
        "abandoned": len(log) - len(finished),
        "refusals": sum(hand.refusals for hand in log),
        "mismatches": sum(chips != hand.winnings for chips, hand in finished),
        "agents": sorted({hand.agent for hand in log}),
        "frequencies": {"agent": _frequencies(seen, ours=True), "slumbot": _frequencies(seen, ours=False)},
    }


def _frequencies(hands: Sequence[FinishedHand], *, ours: bool) -> dict[str, dict[str, float]]:
    """By street: the number of one player's decisions, and each action's share of them."""
    counts: list[Counter[str]] = [Counter() for _ in STREET_NAMES]
    for hand in hands:
        for betting, action in hand.public.steps:
            if (betting.actor == hand.seat) == ours:
                counts[betting.street][action_word(betting, action)] += 1
    return {
        street: {"decisions": count.total()}
        | {word: count[word] / max(count.total(), 1) for word in ACTION_WORDS}
        for street, count in zip(STREET_NAMES, counts, strict=True)
    }
