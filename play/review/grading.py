"""Works through the hands that wait for grades, one decision at a time. Each grade is stored at once."""

import logging
import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict

from django.core.cache import cache
from django.db import transaction
from django.db.models import Max, Sum

from engine.bot.grading import Grade, grade_decision
from engine.game.rules import CALL, FOLD
from engine.histories.views import Decision, decisions
from engine.jobs.offload import offload
from play.blueprints import blueprint_named
from play.review.models import Entry, GradedDecision, Mark
from play.review.records import record_for
from play.review.spots import turns

logger = logging.getLogger(__name__)

GRADE_FORMAT = 1

_PROCESS = secrets.token_hex(8)
_CLAIM = 120  # seconds for which other server processes leave a hand alone
_LOOK_AHEAD = 8  # hands, in case other processes have claimed the first

_first_in_line: deque[int] = deque(maxlen=64)
_last_player = 0


def prefer(entry: Entry) -> None:
    """Grade this hand next: somebody is looking at it."""
    if entry.pk not in _first_in_line:
        _first_in_line.append(entry.pk)


def grade_some() -> bool:
    """Grade one decision. False when no hand is waiting."""
    entry = next((one for one in _candidates() if _claim(one)), None)
    if entry is None:
        return False
    graded = set(entry.graded.values_list("number", flat=True))
    record = record_for(entry.hand)
    waiting = [one for one in decisions(record) if one.seat == entry.seat and one.position not in graded]
    if not waiting:
        _finish(entry, Entry.Grading.DONE)
        return True
    try:
        blueprint = blueprint_named(entry.hand.blueprint)
        grade = offload(grade_decision, waiting[0].view, waiting[0].action, blueprint)
    except Exception:
        logger.exception("Hand %s could not be graded", entry.pk)
        _finish(entry, Entry.Grading.FAILED)
        return True
    _store(entry, waiting[0], grade)
    if len(waiting) == 1:
        _finish(entry, Entry.Grading.DONE)
    elif entry.pk not in _first_in_line:
        _first_in_line.appendleft(entry.pk)  # The solves of its earlier streets are still cached.
    return True


def _candidates() -> Iterator[Entry]:
    """Hands that are begun or being looked at, and then each player's newest in turn."""
    global _last_player
    queued = Entry.objects.filter(grading=Entry.Grading.QUEUED).select_related("hand")
    for pk in list(_first_in_line):
        yield from queued.filter(pk=pk)
        if pk in _first_in_line:
            _first_in_line.remove(pk)
    players = queued.order_by("player").values_list("player", flat=True)
    _last_player = players.filter(player__gt=_last_player).first() or players.first() or 0
    yield from queued.filter(player=_last_player).order_by("-played_at")[:_LOOK_AHEAD]


def _claim(entry: Entry) -> bool:
    return bool(cache.get_or_set(f"grading:{entry.pk}", _PROCESS, _CLAIM) == _PROCESS)


@transaction.atomic
def _store(entry: Entry, decision: Decision, grade: Grade) -> None:
    if not Entry.objects.select_for_update().filter(pk=entry.pk).exists():
        return
    _, spot, move = list(turns(entry.line))[decision.position]
    detail = {
        "format": GRADE_FORMAT,
        "street": decision.view.betting.street,
        "options": [asdict(option) for option in grade.options],
        "choice": grade.options.index(grade.played),
        "potShare": grade.pot_share,
        "method": grade.method,
        "precision": grade.precision,
    }
    row = {
        "spot": spot,
        "move": move,
        "mark": Mark[grade.grade.upper()],
        "loss": grade.loss,
        "would_fold": sum(option.probability for option in grade.options if option.move == FOLD),
        "would_raise": sum(option.probability for option in grade.options if option.move > CALL),
        "detail": detail,
    }
    GradedDecision.objects.get_or_create(
        entry=entry, player_id=entry.player_id, number=decision.position, defaults=row
    )


def _finish(entry: Entry, state: Entry.Grading) -> None:
    totals = entry.graded.aggregate(mark=Max("mark"), loss=Sum("loss", default=0.0))
    Entry.objects.filter(pk=entry.pk).update(grading=state, **totals)
