"""Works through the hands that wait for grades, one decision at a time. Each grade is stored at once."""

import logging
import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Max, Q, QuerySet, Sum

from engine.blueprint.file import Blueprint
from engine.bot.grading import Grade, grade_decision
from engine.game.rules import CALL, FOLD
from engine.histories.terms import with_antes
from engine.histories.views import Decision, decisions
from engine.leaks.versus import grade_against
from engine.modelling.player import PlayerModel
from play.compute.capacity import BusyError, Priority, capacity
from play.hands.opponents import rival_in
from play.review.assumed_ranges import flop_ranges_of
from play.review.big_preflop import with_true_flop
from play.review.models import Entry, GradedDecision, Mark
from play.review.rakes import rake_for
from play.review.records import record_for
from play.review.spots import turns
from play.versions.blueprints import blueprint_named

logger = logging.getLogger(__name__)

GRADE_FORMAT = 2

_MARKED_AT_ONCE = 500  # hands

# The hand begun last goes on, since the solves of its earlier streets are still cached.
_last_player = _begun = 0


def grade_some(except_for: Sequence[int] = ()) -> bool:
    """Grade one decision, of each player's newest hand in turn. False when no hand is waiting."""
    return _grade_among(Entry.objects.filter(grading=Entry.Grading.QUEUED).exclude(pk__in=except_for))


def regrade_some(except_for: Sequence[int] = ()) -> bool:
    """The same for outdated grades."""
    return _grade_among(Entry.objects.filter(outdated=True).exclude(pk__in=except_for))


def grade_one_of(number: int) -> bool:
    """One decision of a hand that somebody is looking at. False when it needs no more."""
    entry = Entry.objects.filter(Q(grading=Entry.Grading.QUEUED) | Q(outdated=True), pk=number).first()
    if entry:
        _grade_next(entry, Priority.PAGE)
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


def _grade_next(entry: Entry, priority: Priority) -> bool:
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
            arguments = view, decision.action, blueprint, 0, weights, rake_for(entry, record)
            grade = capacity.run(priority, grade_decision, *arguments, wait=math.inf, key=entry.pk)
            against = _against_rival(entry, decision, blueprint, priority)
        except (OperationalError, InterfaceError, BusyError):
            raise  # the queue tries again
        except Exception:
            logger.exception("Hand %s could not be graded", entry.pk)
            # A hand that was graded before keeps those grades.
            _finish(
                entry,
                Entry.Grading.DONE if entry.grading == Entry.Grading.DONE else Entry.Grading.FAILED,
                digest,
            )
            return True
        _store(entry, decision, grade, digest, against)
    if len(waiting) <= 1:
        _finish(entry, Entry.Grading.DONE, digest)
    return len(waiting) <= 1


def _against_rival(
    entry: Entry, decision: Decision, blueprint: Blueprint, priority: Priority
) -> dict[str, Any]:
    """What a grade gains in a hand against a modelled player."""
    if not (rival := rival_in(entry.hand)):
        return {}
    arguments = decision.view, decision.action, blueprint, PlayerModel.from_json(rival["model"])
    grade = capacity.run(priority, grade_against, *arguments, wait=math.inf, key=entry.pk)
    return {"rival": {"name": rival["name"], "loss": grade.loss, "options": list(map(asdict, grade.options))}}


def _grade_among(entries: QuerySet[Entry]) -> bool:
    global _begun
    entries = entries.select_related("hand")
    if entry := entries.filter(pk=_begun).first() or _next_players_newest(entries):
        _begun = 0 if _grade_next(entry, Priority.BACKGROUND) else entry.pk
    return entry is not None


def _next_players_newest(entries: QuerySet[Entry]) -> Entry | None:
    global _last_player
    players = entries.order_by("player").values_list("player", flat=True)
    _last_player = players.filter(player__gt=_last_player).first() or players.first() or 0
    return entries.filter(player=_last_player).order_by("-played_at").first()


@transaction.atomic
def _store(
    entry: Entry, decision: Decision, grade: Grade, digest: str | None, against: dict[str, Any]
) -> None:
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
        **against,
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
