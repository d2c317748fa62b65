"""Whether a model at the table shows the tracker's statistics of the player that it was fitted to."""

import math
from collections.abc import Sequence

import numpy as np

from benchmarks.leaks.sessions import hidden, session
from engine.blueprint.file import load_blueprint
from engine.game.dealer import finish_hand
from engine.game.rules import NOBODY
from engine.modelling.evidence import SeenHand
from engine.modelling.fitting import fit_player
from engine.modelling.player import ModelledPlayer
from play.review.statistics import DONE, STATISTICS, count_events

_FEWEST_CHANCES = 30


def counts(hands: Sequence[SeenHand]) -> dict[str, tuple[int, int]]:
    """By statistic: times taken, and chances."""
    events = np.array([count_events(hand.public.steps, _winners(hand))[hand.seat] for hand in hands])
    return {
        key: (
            int(np.bitwise_count(events >> DONE & one.chances).sum()),
            int(np.bitwise_count(events & one.chances).sum()),
        )
        for key, one in STATISTICS.items()
    }


def _winners(hand: SeenHand) -> tuple[bool, bool]:
    shown = (hand.other[0], hand.other[1]) if hand.public.betting.folder == NOBODY else None
    won = finish_hand(hand.seat, (hand.hole[0], hand.hole[1]), hand.public, shown).winnings
    return (won <= 0, won >= 0) if hand.seat else (won >= 0, won <= 0)


def gaps(hands: Sequence[SeenHand], sparred: int, seed: int) -> dict[str, float]:
    """By statistic: the model's rate less the player's, in 95% margins. It sees their cards only if shown."""
    blueprint = load_blueprint()
    model = ModelledPlayer(fit_player(blueprint, hidden(hands)).model, blueprint)
    own, found = counts(session(model, sparred, seed)), {}
    for key, (taken, chances) in counts(hands).items():
        if min(chances, own[key][1]) >= _FEWEST_CHANCES:
            pooled = (taken + own[key][0] + 1) / (chances + own[key][1] + 2)
            margin = 1.96 * math.sqrt(pooled * (1 - pooled) * (1 / chances + 1 / own[key][1]))
            found[key] = (own[key][0] / own[key][1] - taken / chances) / margin
    return found
