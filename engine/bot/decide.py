"""One decision by Bluffr."""

from engine.blueprint.file import Blueprint
from engine.blueprint.ranges import blueprint_range, holding_mix, range_mix
from engine.bot.answer import Answer, choose, confidence, name_options, summarise_range
from engine.game.view import View


def decide(view: View, seed: int, blueprint: Blueprint, *, whole_range: bool = False) -> Answer:
    """`seed` is Bluffr's dice for the whole hand: the same view and seed always give the same answer."""
    public = view.public
    options = name_options(view.betting, *holding_mix(blueprint, view, seed))
    summary = None
    if whole_range:
        weights = blueprint_range(blueprint, public, view.seat, seed)
        summary = summarise_range(view.betting, range_mix(blueprint, public, seed), weights)
    return Answer(options, choose(options, public, seed), confidence(options), "blueprint", summary)
