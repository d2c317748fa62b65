"""The stock of lessons for each kind of spot. It is solved ahead, and many hands are drawn from each."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django_tasks import task
from numpy.random import Generator

from engine.drills.finding import find_lesson
from engine.drills.kinds import (
    KINDS,
    PUSH_FOLD,
    SEATS,
    TEXTURES,
    USUAL_DEPTH,
    Topic,
    pot_type,
)
from engine.drills.lesson import Lesson
from engine.errors import InputError
from engine.game.dice import SEED_LIMIT
from engine.game.rules import BIG_BLIND
from play.compute.capacity import Priority, capacity
from play.compute.queue import AGAIN, find
from play.models import Player
from play.train import lessons
from play.train.models import Drill, Shelved
from play.versions.blueprints import live_blueprint

HANDS_FROM_A_LESSON = 6  # for one player, while there are others
LESSONS_AHEAD = 3  # that the player has not used up


def shelved_for(topic: Topic) -> QuerySet[Shelved]:
    wanted = {"kind": topic.kind, "lesson__version": lessons.version(), "textures__contains": topic.texture}
    found = Shelved.objects.filter(**wanted)
    if topic.depth or topic.kind != PUSH_FOLD:
        found = found.filter(depth=topic.depth or USUAL_DEPTH)
    if topic.seat:
        found = found.filter(seat=SEATS[topic.seat])
    return found.filter(pot=topic.pot) if topic.pot else found


def take_lesson(player: Player, topics: Sequence[Topic], dice: Generator) -> tuple[str, Lesson]:
    """One that is neither used up nor the last, if there is one. More are ordered when few are left."""
    ordered = [topics[place] for place in dice.permutation(len(topics))]
    for topic in ordered:
        keys = list(shelved_for(topic).values_list("lesson", flat=True))
        earlier = Drill.objects.filter(player=player, lesson_key__in=keys).order_by("-pk")
        dealt = list(earlier.values_list("lesson_key", flat=True)[: 2 * HANDS_FROM_A_LESSON * len(keys)])
        seen = Counter(dealt)
        is_low = sum(seen[key] < HANDS_FROM_A_LESSON for key in keys) < LESSONS_AHEAD
        if is_low and (keys or len(topics) > 1) and not _was_given_up(topic):
            stock_ahead.enqueue(list(topic))
        rounds = {key: (seen[key] >= HANDS_FROM_A_LESSON, key in dealt[:1], dice.random()) for key in keys}
        if keys and (lesson := lessons.load(key := min(keys, key=rounds.__getitem__))):
            return key, lesson
    raise lessons.await_task(stock_now, list(topics[0]))


def _was_given_up(topic: Topic) -> bool:
    return bool((ticket := find(stock_ahead, list(topic))) and isinstance(ticket.result, str))


def new_lesson(priority: Priority, topic: Topic) -> tuple[str, Lesson]:
    lesson = capacity.run(priority, find_lesson, topic, live_blueprint(), secrets.randbelow(SEED_LIMIT))
    key = lessons.lesson_key(lesson.spot)
    lessons.store(key, lesson)
    return key, lesson


def _restock(priority: Priority, topic: Topic) -> str | None:
    """Returns why not, if it cannot."""
    try:
        key, lesson = new_lesson(priority, topic)
    except InputError as error:
        return str(error)
    public = lesson.public
    tags: dict[str, Any] = {"seat": public.betting.actor, "depth": min(public.stacks) // BIG_BLIND}
    if flop := public.board[:3]:
        tags |= {
            "pot": pot_type(public),
            "textures": " ".join(name for name, fits in TEXTURES.items() if fits(flop)),
        }
    Shelved.objects.get_or_create(lesson_id=key, kind=topic.kind, defaults=tags)
    return None


@task(queue_name="page")
def stock_now(topic: list[Any]) -> str | None:
    return None if shelved_for(Topic(*topic)).exists() else _restock(Priority.PAGE, Topic(*topic))


@task()
def stock_ahead(topic: list[Any]) -> str | None:
    return _restock(Priority.BACKGROUND, Topic(*topic))


def _unstocked_kinds() -> list[str]:
    usual = Shelved.objects.filter(
        Q(depth=USUAL_DEPTH) | Q(kind=PUSH_FOLD), lesson__version=lessons.version()
    )
    stocked = set(usual.values_list("kind", flat=True))
    return [kind for kind in KINDS if kind not in stocked]


def stock_every_kind() -> None:
    """So that the first spot of any kind comes at once."""
    if _unstocked_kinds():
        stock_kinds_ahead.enqueue()


@task()
def stock_kinds_ahead() -> str | None:
    """One kind a turn, so that grading is not kept waiting behind all of them."""
    restocked = (_restock(Priority.BACKGROUND, Topic(kind)) is None for kind in _unstocked_kinds())
    return AGAIN if any(restocked) else None
