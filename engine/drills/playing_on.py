"""A drill past its first decision: the other player answers from the same solves, until the next one."""

from typing import NamedTuple

import numpy as np

from engine.blueprint.file import Blueprint
from engine.bot.belief import advise
from engine.drills.spots import SOLVES, DrillSpot
from engine.game.dice import pick, roll
from engine.game.rules import RIVER, is_over


class HiddenDeal(NamedTuple):
    """What the player does not know. It is drawn beforehand, so that what follows can be solved ahead."""

    holding: int  # the other player's
    runout: tuple[int, ...]
    seed: int  # the other player's dice


def play_on(
    spot: DrillSpot, action: int, deal: HiddenDeal, blueprint: Blueprint, last_street: int = RIVER
) -> DrillSpot:
    """To the player's next decision, the end of the hand, or the start of the street after `last_street`."""
    hero, spot = spot.public.betting.actor, spot.after(action, deal.runout)
    while (
        not is_over(betting := spot.public.betting)
        and betting.actor != hero
        and betting.street <= last_street
    ):
        mix = advise(spot.belief(blueprint, hero), SOLVES).mix
        chances = mix.probabilities[:, deal.holding].astype(np.float64)
        spot = spot.after(mix.actions[pick(chances, roll(deal.seed, len(spot.public.actions)))], deal.runout)
    return spot
