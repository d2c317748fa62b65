"""A drill and its feedback as static/train/drill.js draws them. What stays secret is decided here."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from engine.cards.holdings import HOLDINGS, STARTING_HAND, any_two, by_starting_hand
from engine.drills.drawing import in_suits
from engine.drills.kinds import KINDS, PUSH_FOLD, kind_of
from engine.drills.lesson import Lesson
from engine.drills.spots import DrillSpot, without_history
from engine.drills.why import explain
from engine.game.options import Option
from engine.game.rules import BOARD_SIZES, BUTTON, NOBODY, is_over
from engine.game.words import format_big_blinds
from play.hands.scene import YOU, Scene, build_scene
from play.review.models import Mark
from play.train import daily, mistakes
from play.train.models import Drill
from play.train.onward import hidden_deal
from play.train.studied import study_address

OPPONENT = "Bluffr"

_FULL_CELLS = 0.75  # of the range is in cells that are drawn less than full; else most would be slivers


def question(drill: Drill, lesson: Lesson) -> dict[str, Any]:
    """The table and the options, with no frequency or value."""
    betting = lesson.public.betting
    kind = PUSH_FOLD if lesson.spot.menu == PUSH_FOLD else kind_of(betting)
    options = (Option.of(betting, move, 0.0) for move in lesson.actions)
    return {
        "id": drill.pk,
        "kind": "" if lesson.spot.told_from else KINDS[kind].name,
        "scene": _scene(drill, lesson.spot),
        "street": betting.street,
        "options": [
            {"name": one.name, "action": one.action, "to": one.to, "move": one.move} for one in options
        ],
        "progress": _progress(drill),
    }


def _progress(drill: Drill) -> str:
    if drill.place is not None:
        return f"{drill.place + 1} of {len(daily.PLACES)}"
    return f"{mistakes.due(drill.player).count()} due" if drill.source == Drill.Source.RETURN else ""


def ending(drill: Drill, spot: DrillSpot) -> Scene:
    """With the other player's cards face up, and all of the board after an all-in."""
    deal, public = hidden_deal(drill), spot.public
    if is_over(public.betting) and public.betting.folder == NOBODY:
        spot = replace(spot, public=replace(public, board=deal.runout))
    scene = _scene(drill, spot, HOLDINGS[deal.holding].tolist())
    scene["actor"] = None
    return scene


def _scene(drill: Drill, spot: DrillSpot, other: Sequence[int] = ()) -> Scene:
    hero = DrillSpot.from_json(drill.spot).public.betting.actor
    public = without_history(spot.public, spot.told_from)
    public = replace(public, board=in_suits(public.board, drill.suits))
    seated = slice(None, None, -1 if hero == BUTTON else 1)
    holes = [in_suits(cards, drill.suits) for cards in (HOLDINGS[drill.holding], other)]
    scene = build_scene(public, hero, holes[seated], (YOU, OPPONENT)[seated])
    del scene["log"][1:3]  # the blinds, which are always the same
    if public.ante and not spot.told_from:
        scene["log"].insert(1, {"text": f"Antes of {format_big_blinds(public.ante)}"})
    if spot.told_from:
        streets = [place for place, line in enumerate(scene["log"]) if line.get("street")]
        scene["log"] = scene["log"][streets[spot.told_from] :]
        scene["log"][0]["cards"] = scene["board"][: BOARD_SIZES[spot.told_from]]
        if len(public.actions) == 2 * spot.told_from:
            scene["seats"][BUTTON]["said"] = scene["seats"][1 - BUTTON]["said"] = ""
    return scene


def advice(lesson: Lesson, holding: int, action: int) -> dict[str, Any]:
    """A grade as static/review/grades.js takes it, and the sentence."""
    grade = lesson.grade(holding, action)
    return {
        "street": lesson.public.betting.street,
        "options": [asdict(option) for option in grade.options],
        "choice": lesson.actions.index(action),
        "mark": Mark[grade.grade.upper()].label,
        "loss": grade.loss,
        "potShare": grade.pot_share,
        "precision": grade.precision,
        "why": explain(lesson, holding, action),
    }


def feedback(drill: Drill, lesson: Lesson, action: int) -> dict[str, Any]:
    held = by_starting_hand(lesson.own_range)
    weights = held / np.maximum(by_starting_hand(any_two(lesson.public.board_mask)), 1)
    full = np.quantile(weights, _FULL_CELLS, weights=held, method="inverted_cdf")
    mixes = by_starting_hand(lesson.probabilities * lesson.own_range) / np.maximum(held, 1e-12)
    return advice(lesson, drill.holding, action) | {
        "range": {
            "weights": np.minimum(weights / full, 1).round(3).tolist(),
            "mixes": mixes.round(3).T.tolist(),  # [starting hand, option]
            "shares": (lesson.probabilities @ lesson.likelihoods).astype(float).round(3).tolist(),
            "cell": int(STARTING_HAND[drill.holding]),
        },
        "study": study_address(lesson, drill.suits),
        "goesOn": bool(drill.hidden),
        "oneTry": bool(drill.day),
    }
