"""One decision by Bluffr: follow the hand to a belief, solve its street, and lean the mix."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import holding_mix, range_mix
from engine.bot.answer import Answer, choose, confidence, name_options, summarise_range
from engine.bot.belief import NO_STREET, Advice, Viewpoint, advise, believe, ranges_of
from engine.bot.dials import CENTRED, Dials
from engine.bot.leans import leans_at
from engine.bot.reads.read import Read
from engine.bot.reads.state import NO_READ
from engine.bot.reasons import explain
from engine.bot.steps import LEAN_STEPS, Context, apply_steps
from engine.cards.deck import parse_cards
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, CALL, PREFLOP
from engine.game.view import Public, View
from engine.search.cache import PROCESS_CACHE, Cache
from engine.search.resolve import NoAnswerError, Solves

DEADLINE_SECONDS = 8.0  # a safety net: enough to rebuild three streets on a busy machine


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
    cache: Cache = PROCESS_CACHE,
) -> Answer:
    """`seed` is Bluffr's dice for the whole hand: the same arguments always give the same answer.

    If a search takes more than `deadline` seconds, or does not converge, the blueprint answers.
    """
    public, betting, advice = view.public, view.betting, None
    viewpoint = Viewpoint(blueprint, view.seat, seed, dynamic_sizes=dynamic_sizes)
    # The book has no antes, so a preflop that has them is always solved.
    if (search or (public.ante and betting.street == PREFLOP)) and not (
        blueprint.own_preflop and betting.street == PREFLOP
    ):
        warm_up_search(blueprint, betting.street == PREFLOP)
        solves = Solves(cache, time.monotonic() + (DEADLINE_SECONDS if deadline is None else deadline))
        with suppress(NoAnswerError):
            advice = advise(believe(viewpoint, public, solves), solves)

    plain = _own_mix(view, seed, blueprint, advice)
    everyone = Context(public, leans=leans_at(betting, dials, read.state if read else NO_READ))
    played, changes = apply_steps(LEAN_STEPS, plain, everyone._replace(holdings=np.array([view.holding])))
    values = advice.solved.values[:, view.holding].tolist() if advice else None
    options = name_options(betting, played.actions, played.probabilities[:, 0], values)
    answer = Answer(
        options=options,
        choice=choose(options, public, seed),
        confidence=confidence(options),
        source="search" if advice else "blueprint",
        plain=name_options(betting, plain.actions, plain.probabilities[:, 0], values),
    )
    if answer.options != answer.plain:
        answer = replace(answer, reasons=tuple(explain(changes, plain.actions, everyone, read)))
    if not whole_range:
        return answer

    if advice:
        mix, ranges = advice.mix, advice.solved.ranges
    else:
        belief = believe(replace(viewpoint, last_solved=NO_STREET), public, Solves(cache))
        mix, ranges = range_mix(blueprint, public, seed), ranges_of(belief, Solves(cache))
    mix, _ = apply_steps(LEAN_STEPS, mix, everyone)
    return replace(answer, whole_range=summarise_range(betting, mix, ranges[view.seat]))


def _own_mix(view: View, seed: int, blueprint: Blueprint, advice: Advice | None) -> RangeMix:
    """With one column, for the holding in view. This is the first use of Bluffr's cards."""
    if advice:
        column = advice.mix.probabilities[:, [view.holding]].astype(np.float64)
        return RangeMix(advice.mix.actions, column / column.sum())
    actions, mix = holding_mix(blueprint, view, seed)
    return RangeMix(tuple(actions.tolist()), mix[:, None])  # type: ignore[arg-type]


@lru_cache(maxsize=8)
def warm_up_search(blueprint: Blueprint, only_preflop: bool = False) -> None:
    """Compiling must not use up a search's time. This turn has so few chips behind that it solves at once."""
    public, solves = Public((2 * BIG_BLIND,) * 2, parse_cards("Td 9d 6h 2c"), (CALL,) * 4), Solves(Cache())
    with suppress(NoAnswerError):
        advise(believe(Viewpoint(blueprint, 0, 0), public.rewind(1 if only_preflop else 4), solves), solves)
