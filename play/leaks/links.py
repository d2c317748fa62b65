"""Where a leak leads: to its drill, and to Study with the player's locks in place."""

import json
from urllib.parse import urlencode

from django.urls import reverse

from engine.blueprint.file import Blueprint
from engine.drills.kinds import DEPTHS, PUSH_FOLD, PUSH_FOLD_DEPTHS, Topic
from engine.game.view import Public
from engine.game.words import format_big_blinds
from engine.leaks.locks import model_locks
from engine.leaks.versus import ranges_against
from engine.modelling.player import PlayerModel
from engine.search.preflop_menus import PreflopSizes
from play.study.forms import SpotForm
from play.study.preflop import without_strays
from play.study.walking import spot_fields
from play.train.asking import is_possible


def drill_address(spot: str, stack: float) -> str:
    """At the depth nearest to `stack` big blinds that has such a spot."""
    topics = [Topic(spot, depth=depth) for depth in DEPTHS]
    if spot in ("open", "vs-open"):
        seat = "button" if spot == "open" else "big-blind"
        topics += [Topic(PUSH_FOLD, seat, depth) for depth in PUSH_FOLD_DEPTHS]
    topic = min(filter(is_possible, topics), key=lambda topic: abs(topic.depth - stack))
    query = urlencode({key: value for key, value in topic._asdict().items() if value})
    return f"{reverse('train:drill')}?{query}"


def study_address(model: PlayerModel, blueprint: Blueprint, moment: Public) -> str:
    """Of the street in which the modelled player's opponent is to act at `moment`."""
    betting = moment.betting
    start, seat = moment.rewind(len(moment.actions) - betting.moves), 1 - betting.actor
    if start.board:
        ranges = without_strays(ranges_against(model, blueprint, start, seat))
        page, fields = "study:solver", spot_fields(start.betting, start.board, ranges)
        usual = {name: field.initial for name, field in SpotForm.base_fields.items() if field.initial}
        if not (form := SpotForm(usual | {"simplify": "none"} | fields)).is_valid():
            return ""  # such as a pot that is too large for Study
        tree = form.tree
    else:
        page, fields = "study:preflop", {"depth": format_big_blinds(min(start.stacks))}
        tree = PreflopSizes().tree(start.betting, ())
    fields["locks"] = json.dumps(model_locks(model, blueprint, start, tree, seat), separators=(",", ":"))
    fields["at"] = ",".join(map(str, moment.actions[len(start.actions) :]))
    return f"{reverse(page)}#{urlencode(fields, safe=',:')}"
