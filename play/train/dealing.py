"""Dealing the next drill that an address asks for. Whatever is not solved yet raises NotReadyError."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import IntegrityError, transaction
from numpy.random import Generator

from engine.drills.drawing import SAME_SUITS, draw_holding, draw_neighbour, draw_rest, draw_suits
from engine.drills.lesson import Lesson
from engine.drills.playing_on import HiddenDeal
from engine.errors import InputError
from engine.game.dice import SEED_LIMIT
from engine.game.rules import RIVER
from play.models import Player
from play.train import daily, lessons, mistakes, onward
from play.train.asking import Ask
from play.train.days import today
from play.train.models import Drill, Mistake
from play.train.stock import take_lesson

_REMEMBERED = 40  # hands from one lesson that are not dealt again


def deal(player: Player, ask: Ask, is_first: bool = False) -> tuple[Drill, Lesson] | None:
    """None when a set is finished. A drill that was left unanswered comes again, so that none can be skipped.

    The first drill at a spot has the holding that the address names.
    """
    waiting = Drill.objects.filter(player=player, address=ask.address, answered_at=None)
    if ask.source == Drill.Source.DAILY:
        waiting = Drill.objects.filter(player=player, day=today(), answered_at=None)
    elif ask.source == Drill.Source.RETURN:
        waiting = waiting.filter(mistake__due_on__lte=today())
    elif ask.spot and ask.spot.given:  # Study may have refined its solve since.
        waiting = waiting.filter(lesson_key=lessons.lesson_key(ask.spot))
    elif is_first and ask.holding is not None:
        waiting = waiting.filter(holding=ask.holding, previous=None)
    if drill := waiting.last():
        return drill, lessons.lesson_of(drill)[1]

    dice = np.random.default_rng()
    if not (posed := _POSERS[ask.source](player, ask, is_first, dice)):
        return None
    drill, lesson = posed
    drill.player, drill.source, drill.address = player, ask.source, ask.address
    if ask.length != "decision" and not lesson.spot.given:
        drill.hidden = HiddenDeal(*draw_rest(lesson, drill.holding, dice), int(dice.integers(SEED_LIMIT)))
        drill.last_street = RIVER if ask.length == "hand" else drill.street
    try:
        with transaction.atomic():
            drill.save()
    except IntegrityError:  # Another tab has dealt this place of the daily ten.
        raise lessons.NotReadyError from None
    if ask.wrong is not None and drill.holding == ask.holding:
        mistakes.remember(drill, ask.wrong)
    onward.look_ahead(drill)
    return drill, lesson


Posing = tuple[Drill, Lesson] | None


def _posed(key: str, lesson: Lesson, holding: int, suits: Any, **fields: Any) -> Posing:
    spot, street = lesson.spot.to_json(), lesson.public.betting.street
    return Drill(spot=spot, lesson_key=key, holding=holding, suits=suits, street=street, **fields), lesson


def _fresh_holding(player: Player, key: str, lesson: Lesson, dice: Generator) -> int:
    earlier = Drill.objects.filter(player=player, lesson_key=key).order_by("-pk")
    return draw_holding(lesson, dice, list(earlier.values_list("holding", flat=True)[:_REMEMBERED]))


def _of_a_kind(player: Player, ask: Ask, _is_first: bool, dice: Generator) -> Posing:
    key, lesson = take_lesson(player, ask.topics, dice)
    return _posed(key, lesson, _fresh_holding(player, key, lesson, dice), draw_suits(dice))


def _at_a_spot(player: Player, ask: Ask, is_first: bool, dice: Generator) -> Posing:
    assert ask.spot
    key, lesson = lessons.lesson_at(ask.spot, ask.holding, ask.wrong)
    if ask.holding is not None and (is_first or ask.source == Drill.Source.REPLAY):
        return _posed(key, lesson, ask.holding, SAME_SUITS)
    return _posed(key, lesson, _fresh_holding(player, key, lesson, dice), SAME_SUITS)


def _of_the_day(player: Player, _ask: Ask, _is_first: bool, _dice: Generator) -> Posing:
    daily.prepare()
    if (place := Drill.objects.filter(player=player, day=today()).count()) >= len(daily.PLACES):
        return None
    chosen = daily.spot_at(place)
    return _posed(*lessons.lesson_of(chosen), chosen.holding, chosen.suits, day=chosen.day, place=place)


def _returning(player: Player, _ask: Ask, _is_first: bool, dice: Generator) -> Posing:
    if not (mistake := mistakes.due(player).first()):
        return None
    try:
        key, lesson = lessons.lesson_of(mistake)
    except InputError:  # It must not stand in the way of the others.
        Mistake.objects.filter(pk=mistake.pk).update(due_on=today() + timedelta(1))
        raise
    mistakes.solve_due_ahead(player)
    holding = draw_neighbour(lesson, mistake.holding, mistake.wrong, dice)
    return _posed(key, lesson, holding, draw_suits(dice, unlike=mistake.suits), mistake=mistake)


_POSERS: dict[Drill.Source, Callable[[Player, Ask, bool, Generator], Posing]] = {
    Drill.Source.KIND: _of_a_kind,
    Drill.Source.SPOT: _at_a_spot,
    Drill.Source.REPLAY: _at_a_spot,
    Drill.Source.DAILY: _of_the_day,
    Drill.Source.RETURN: _returning,
}
