"""One decision by Bluffr: a plain mix, then the dials, then the read."""

import numpy as np

from engine.blueprint.file import Blueprint
from engine.blueprint.ranges import blueprint_range, holding_mix, range_mix
from engine.bot.adjust import adjust_holding, adjust_range
from engine.bot.answer import Answer, choose, confidence, name_options, summarise_range
from engine.bot.dials import CENTRED, Dials
from engine.bot.reads.read import Read
from engine.bot.reads.state import NO_READ
from engine.bot.reasons import dial_reasons, read_reasons
from engine.game.view import View


def decide(
    view: View,
    seed: int,
    blueprint: Blueprint,
    *,
    search: bool = False,
    dials: Dials = CENTRED,
    read: Read | None = None,
    deadline: float | None = None,
    whole_range: bool = False,
) -> Answer:
    """`seed` is Bluffr's dice for the whole hand: the same arguments always give the same answer."""
    public, betting, state = view.public, view.betting, read.state if read else NO_READ
    actions, plain = holding_mix(blueprint, view, seed)
    mix = adjust_holding(view, actions, plain, dials, state)
    reasons: list[str] = []
    if not np.array_equal(mix, plain):
        reasons += dial_reasons(view, actions, plain, dials)
        if read:
            reasons += read_reasons(view, actions, adjust_holding(view, actions, plain, dials, NO_READ), read)
    summary = None
    if whole_range:
        weights = blueprint_range(blueprint, public, view.seat, seed)
        mixes = adjust_range(range_mix(blueprint, public, seed), public, dials, state)
        summary = summarise_range(betting, mixes, weights)
    options = name_options(betting, actions, mix)
    return Answer(
        options,
        choose(options, public, seed),
        confidence(options),
        "blueprint",
        name_options(betting, actions, plain),
        tuple(reasons),
        summary,
    )
