"""One decision by Bluffr: a mix from the search or the blueprint, adjusted by the dials and the read."""

import time
from functools import lru_cache

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import blueprint_range, holding_mix, range_mix
from engine.bot.adjust import adjust_holding, adjust_range
from engine.bot.answer import Answer, WholeRange, choose, confidence, name_options, summarise_range
from engine.bot.dials import CENTRED, Dials
from engine.bot.reads.read import Read
from engine.bot.reads.state import NO_READ
from engine.bot.reasons import dial_reasons, read_reasons
from engine.game.mix import RangeMix
from engine.game.rules import PREFLOP
from engine.game.view import Public, View
from engine.search.search import DEADLINE_SECONDS, Searched, warm_up
from engine.search.search import search as search_street

# Compiling must not use up a search's time.
_warm_up_search = lru_cache(maxsize=4)(warm_up)


def decide(
    view: View,
    seed: int,
    blueprint: Blueprint,
    *,
    search: bool = False,
    dials: Dials = CENTRED,
    read: Read | None = None,
    deadline: float | None = None,
    dynamic_sizes: bool = False,
    whole_range: bool = False,
) -> Answer:
    """`seed` is Bluffr's dice for the whole hand: the same arguments always give the same answer.

    A search that takes more than `deadline` seconds is given up, and the blueprint answers.
    """
    public, searched = view.public, None
    if search and view.betting.street != PREFLOP:
        _warm_up_search(blueprint)
        until = time.monotonic() + (DEADLINE_SECONDS if deadline is None else deadline)
        searched = search_street(blueprint, public, seed, until, dynamic_sizes=dynamic_sizes)

    actions, plain = _column(searched.mix, view) if searched else holding_mix(blueprint, view, seed)
    bending = read.state if read else NO_READ
    mix = adjust_holding(view, actions, plain, dials, bending)

    reasons: list[str] = []
    if not np.array_equal(mix, plain):
        reasons += dial_reasons(view, actions, plain, dials)
        if read:
            reasons += read_reasons(view, actions, adjust_holding(view, actions, plain, dials, NO_READ), read)

    options = name_options(view.betting, actions, mix)
    summary = _whole_range(blueprint, public, seed, searched, dials, bending) if whole_range else None
    return Answer(
        options=options,
        choice=choose(options, public, seed),
        confidence=confidence(options),
        source="search" if searched else "blueprint",
        plain=name_options(view.betting, actions, plain),
        reasons=tuple(reasons),
        whole_range=summary,
    )


def _column(mix: RangeMix, view: View) -> tuple[Ints, Doubles]:
    probabilities = mix.probabilities[:, view.holding].astype(np.float64)
    return np.array(mix.actions, np.int64), probabilities / probabilities.sum()


def _whole_range(
    blueprint: Blueprint, public: Public, seed: int, searched: Searched | None, dials: Dials, state: Doubles
) -> WholeRange:
    seat = public.betting.actor
    plain = searched.mix if searched else range_mix(blueprint, public, seed)
    weights = searched.ranges[seat] if searched else blueprint_range(blueprint, public, seat, seed)
    return summarise_range(public.betting, adjust_range(plain, public, dials, state), weights)
