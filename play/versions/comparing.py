"""What a version's page shows: its preflop charts, and how it differs from the live one."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import range_mix
from engine.bot.belief import blueprint_ranges
from engine.cards.holdings import (
    COMBINATIONS,
    STARTING_HAND_NAMES,
    by_starting_hand,
)
from engine.game.mix import RangeMix
from engine.game.options import Option
from engine.game.rules import BIG_BLIND, CALL, FOLD, all_in_to
from engine.game.view import Public
from engine.game.words import format_big_blinds

DEPTHS = (20, 50, 100, 200)  # big blinds

_NOTICEABLE = 0.05  # of a starting hand's play
_LISTED = 6  # starting hands that changed most


class Fact(NamedTuple):
    label: str
    own: str
    live: str


def changed_facts(blueprint: Blueprint, live: Blueprint) -> list[Fact]:
    own, other = _facts(blueprint), _facts(live)
    return [Fact(label, own[label], other[label]) for label in own if own[label] != other[label]]


def preflop_charts(blueprint: Blueprint, live: Blueprint | None, depth: int) -> list[dict[str, Any]]:
    """The first decisions of a hand, as this blueprint learned them. Earlier raises are of its usual size."""
    blueprint, live = blueprint.alone, live and live.alone
    start = Public((depth * BIG_BLIND, depth * BIG_BLIND), (), ())
    spots = [("Button, first to act", start), ("Big blind, after a limp", _after(start, CALL))]
    public = start
    for title in ("Big blind, facing a raise", "Button, facing a 3-bet"):
        size = _usual_raise(blueprint, public)
        public = _after(public, size)
        spots.append((f"{title} to {format_big_blinds(size)}", public))
        if size == start.stacks[0]:
            break
    return [_chart(title, public, blueprint, live) for title, public in spots]


def _facts(blueprint: Blueprint) -> dict[str, str]:
    abstraction = blueprint.abstraction
    return {
        "Abstraction": f"v{abstraction.version}",
        "First bets": list_sizes(abstraction.bet_sizes["first"]),
        "Re-raises": list_sizes(abstraction.bet_sizes["reraise"]),
        "Bets on a street": str(abstraction.max_bets),
        "Card groups by street": ", ".join(map(str, abstraction.group_counts)),
        "Tells kinds of board apart": "yes" if abstraction.texture_depth else "no",
        "Remembers earlier streets": "yes" if abstraction.memory_depth else "only the last aggressor",
        "Iterations": f"{blueprint.iterations:,}",
        "Situations": f"{blueprint.situations:,}",
        "Training time": f"{blueprint.description.core_seconds / 60:,.1f} core-minutes",
        "Method": blueprint.description.method,
    }


def list_sizes(sizes: list[float]) -> str:
    return ", ".join(map(str, sizes))


def _after(public: Public, action: int) -> Public:
    return Public(public.stacks, (), (*public.actions, action))


def _usual_raise(blueprint: Blueprint, public: Public) -> int:
    mix, all_in = range_mix(blueprint, public, 0), all_in_to(public.betting)
    use = {action: row.sum() for action, row in zip(*mix, strict=True) if CALL < action < all_in}
    return max(use, key=use.__getitem__, default=all_in)


def _by_kind(mix: RangeMix) -> Doubles:
    """[fold, call or raise, starting hand]. Two blueprints may have no size in common."""
    shares, actions = by_starting_hand(mix.probabilities) / COMBINATIONS, np.array(mix.actions)
    return np.array([shares[kind].sum(axis=0) for kind in (actions == FOLD, actions == CALL, actions > CALL)])


def _chart(title: str, public: Public, blueprint: Blueprint, live: Blueprint | None) -> dict[str, Any]:
    mix, betting = range_mix(blueprint, public, 0), public.betting
    shares = by_starting_hand(mix.probabilities) / COMBINATIONS
    reach = by_starting_hand(blueprint_ranges(blueprint, public)[betting.actor]) / COMBINATIONS
    weights = reach / reach.max()
    played = [index for index, row in enumerate(shares * weights) if row.any()]
    overall = np.average(shares, axis=1, weights=weights * COMBINATIONS)
    options = [asdict(Option.of(betting, mix.actions[index], float(overall[index]))) for index in played]
    return {
        "title": title,
        "options": options,
        "cells": shares[played].T.round(3).tolist(),
        "weights": weights.round(3).tolist(),
        "change": live and _change(_by_kind(mix) - _by_kind(range_mix(live, public, 0)), weights),
    }


def _change(shift: Doubles, weights: Doubles) -> dict[str, Any]:
    moved = shift.clip(min=0).sum(axis=0) * weights
    most = [cell for cell in np.argsort(-moved, kind="stable")[:_LISTED] if moved[cell] >= _NOTICEABLE]
    return {
        "cells": (shift * (weights > 0)).T.round(3).tolist(),
        "overall": np.average(shift, axis=1, weights=weights * COMBINATIONS).tolist(),
        "most": [STARTING_HAND_NAMES[cell] for cell in most],
    }
