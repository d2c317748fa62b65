"""One decision by Bluffr: a plain mix from the search or the blueprint, then the dials, then the read."""

import time
from functools import lru_cache

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.ranges import blueprint_range, holding_mix, range_mix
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
    public, state = view.public, read.state if read else NO_READ
    searched = None
    if search and view.betting.street != PREFLOP:
        _warm_up_search(blueprint)
        until = time.monotonic() + (DEADLINE_SECONDS if deadline is None else deadline)
        searched = search_street(blueprint, public, seed, until, dynamic_sizes=dynamic_sizes)
    actions, plain = _column(searched.mix, view) if searched else holding_mix(blueprint, view, seed)
    mix = adjust_holding(view, actions, plain, dials, state)
    options = name_options(view.betting, actions, mix)
    return Answer(
        options=options,
        choice=choose(options, public, seed),
        confidence=confidence(options),
        source="search" if searched else "blueprint",
        plain=name_options(view.betting, actions, plain),
        reasons=() if np.array_equal(mix, plain) else _reasons(view, actions, plain, dials, read),
        whole_range=_whole_range(blueprint, public, seed, searched, dials, state) if whole_range else None,
    )


def _column(mix: RangeMix, view: View) -> tuple[Ints, Doubles]:
    probabilities = mix.probabilities[:, view.holding].astype(np.float64)
    return np.array(mix.actions, np.int64), probabilities / probabilities.sum()


def _reasons(view: View, actions: Ints, plain: Doubles, dials: Dials, read: Read | None) -> tuple[str, ...]:
    dialled = adjust_holding(view, actions, plain, dials, NO_READ)
    from_read = read_reasons(view, actions, dialled, read) if read else ()
    return (*dial_reasons(view, actions, plain, dials), *from_read)


def _whole_range(
    blueprint: Blueprint, public: Public, seed: int, searched: Searched | None, dials: Dials, state: Doubles
) -> WholeRange:
    seat = public.betting.actor
    plain = searched.mix if searched else range_mix(blueprint, public, seed)
    weights = searched.ranges[seat] if searched else blueprint_range(blueprint, public, seat, seed)
    return summarise_range(public.betting, adjust_range(plain, public, dials, state), weights)
