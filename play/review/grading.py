"""Works through the hands that wait for grades, one decision at a time. Each grade is stored at once."""

import logging
import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.db.models import Max, Q, QuerySet, Sum

from engine.bot.grading import Grade, grade_decision
from engine.game.rules import CALL, FOLD
from engine.histories.terms import with_antes
from engine.histories.views import Decision, decisions
from engine.jobs.offload import offload
from play.review.assumed_ranges import flop_ranges_of
from play.review.big_preflop import with_true_flop
from play.review.models import Entry, GradedDecision, Mark
from play.review.rakes import rake_for
from play.review.records import record_for
from play.review.spots import turns
from play.versions.blueprints import blueprint_named

logger = logging.getLogger(__name__)

GRADE_FORMAT = 2

_PROCESS = secrets.token_hex(8)
_CLAIM = 120  # seconds for which other server processes leave a hand alone
_MARKED_AT_ONCE = 500  # hands
_LOOK_AHEAD = 8  # hands, in case other processes have claimed the first

_first_in_line: deque[int] = deque(maxlen=64)
_last_player = _begun_again = 0


def prefer(entry: Entry) -> None:
    """Grade this hand next: somebody is looking at it."""
    if entry.pk not in _first_in_line:
        _first_in_line.append(entry.pk)


def grade_some() -> bool:
    """Grade one decision. False when no hand is waiting."""
    entry = next(filter(_claim, _candidates()), None)
    if (
        entry
        and not _grade_next(entry)
        and entry.grading == Entry.Grading.QUEUED
        and entry.pk not in _first_in_line
    ):
        _first_in_line.appendleft(entry.pk)  # The solves of its earlier streets are still cached.
    return entry is not None


def regrade_some() -> bool:
    """Replace one outdated grade, of each player's newest hand in turn. False when there is none."""
    global _begun_again
    outdated = Entry.objects.filter(outdated=True).select_related("hand")
    entry = next(filter(_claim, chain(outdated.filter(pk=_begun_again), _in_turn(outdated))), None)
    if entry:
        _begun_again = 0 if _grade_next(entry) else entry.pk
    return entry is not None


def mark_earlier_grades() -> None:
    """Queue every hand that has a grade in an earlier format to be graded again. No quota is used."""
    earlier = GradedDecision.objects.filter(detail__format__lt=GRADE_FORMAT, entry__outdated=False)
    numbers = sorted(set(earlier.values_list("entry", flat=True)))
    for start in range(0, len(numbers), _MARKED_AT_ONCE):
        Entry.objects.filter(pk__in=numbers[start : start + _MARKED_AT_ONCE]).update(outdated=True)


def why_outdated(detail: dict[str, Any], digest: str | None) -> str:
    """`method` or `ranges`, or nothing for a grade that would be made the same way today."""
    if detail["format"] < GRADE_FORMAT:
        return "method"
    return "ranges" if detail.get("ranges") != digest else ""


def ranges_digest(entry: Entry) -> str | None:
    return ranges.digest if (ranges := flop_ranges_of(entry)) else None


def _grade_next(entry: Entry) -> bool:
    """Its first decision that lacks a grade of today's. True when that ends the work on this hand."""
    ranges, record = flop_ranges_of(entry), record_for(entry.hand)
    digest = ranges.digest if ranges else None
    graded = {one.number for one in entry.graded.all() if not why_outdated(one.detail, digest)}
    waiting = [one for one in decisions(record) if one.seat == entry.seat and one.position not in graded]
    for decision in waiting[:1]:
        try:
            view = replace(
                decision.view, public=with_antes(record, with_true_flop(record, decision.view.public))
            )
            blueprint, weights = blueprint_named(entry.hand.blueprint), ranges.weights if ranges else None
            grade = offload(
                grade_decision, view, decision.action, blueprint, 0, weights, rake_for(entry, record)
            )
        except Exception:
            logger.exception("Hand %s could not be graded", entry.pk)
            # A hand that was graded before keeps those grades.
            _finish(
                entry,
                Entry.Grading.DONE if entry.grading == Entry.Grading.DONE else Entry.Grading.FAILED,
                digest,
            )
            return True
        _store(entry, decision, grade, digest)
    if len(waiting) <= 1:
        _finish(entry, Entry.Grading.DONE, digest)
    return len(waiting) <= 1


def _candidates() -> Iterator[Entry]:
    """Hands that are begun or being looked at, and then the others that were asked for."""
    entries = Entry.objects.select_related("hand")
    for pk in list(_first_in_line):
        yield from entries.filter(Q(grading=Entry.Grading.QUEUED) | Q(outdated=True), pk=pk)
        if pk in _first_in_line:
            _first_in_line.remove(pk)
    yield from _in_turn(entries.filter(grading=Entry.Grading.QUEUED))


def _in_turn(entries: QuerySet[Entry]) -> Iterator[Entry]:
    """The next player's newest."""
    global _last_player
    players = entries.order_by("player").values_list("player", flat=True)
    if player := players.filter(player__gt=_last_player).first() or players.first():
        _last_player = player
        yield from entries.filter(player=player).order_by("-played_at")[:_LOOK_AHEAD]


def _claim(entry: Entry) -> bool:
    return bool(cache.get_or_set(f"grading:{entry.pk}", _PROCESS, _CLAIM) == _PROCESS)


@transaction.atomic
def _store(entry: Entry, decision: Decision, grade: Grade, digest: str | None) -> None:
    if not _is_unchanged(entry):
        return
    _, spot, move = list(turns(entry.line))[decision.position]
    detail = {
        "format": GRADE_FORMAT,
        "street": decision.view.betting.street,
        "options": [asdict(option) for option in grade.options],
        "choice": grade.options.index(grade.played),
        "potShare": grade.pot_share,
        "method": "solver",
        "precision": grade.precision,
        "ranges": digest,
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
    GradedDecision.objects.update_or_create(
        entry=entry, player_id=entry.player_id, number=decision.position, defaults=row
    )


@transaction.atomic
def _finish(entry: Entry, state: Entry.Grading, digest: str | None) -> None:
    if _is_unchanged(entry):
        totals = entry.graded.aggregate(mark=Max("mark"), loss=Sum("loss", default=0.0))
        Entry.objects.filter(pk=entry.pk).update(
            grading=state, outdated=ranges_digest(entry) != digest, **totals
        )


def _is_unchanged(entry: Entry) -> bool:
    """Locks its row. An import may have removed or rewritten the hand while it was being graded."""
    same = Entry.objects.filter(pk=entry.pk, seat=entry.seat).exclude(grading=Entry.Grading.NOT_ASKED)
    return same.select_for_update().exists()
