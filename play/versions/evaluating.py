"""Evaluations, a short match at a time, so that they share the background and survive a restart."""

import logging
import secrets
from dataclasses import astuple

from django_tasks import task

from engine.arena.fields import BENCH_HANDS, bench_plans
from engine.arena.match import play_match
from engine.arena.plan import MatchPlan
from engine.arena.specs import BluffrSpec
from engine.errors import InputError
from engine.game.dice import SEED_LIMIT, derive_seed
from play.compute.capacity import BusyError, Priority, capacity
from play.compute.queue import AGAIN
from play.versions.blueprints import live_name
from play.versions.models import Evaluation, Version, blueprint_path

MATCH_HANDS = BENCH_HANDS
RIVAL_MATCHES = 10  # two blueprints differ by little, so this takes far more hands than a style does

logger = logging.getLogger(__name__)


def start_evaluation(version: Version) -> None:
    """Does nothing if the version is being evaluated already."""
    rival = "" if (live := live_name()) == version.name else live
    seed = secrets.randbelow(SEED_LIMIT)
    fields = {"rival": rival, "seed": seed, "matches": len(_plans(version.name, rival, seed))}
    Evaluation.objects.get_or_create(version=version, running=True, defaults=fields)
    evaluate.enqueue()


@task()
def evaluate() -> str | None:
    return AGAIN if play_next_match() else None


def play_next_match() -> bool:
    """Take the oldest running evaluation one match further. False when there is none."""
    evaluation = Evaluation.objects.filter(running=True).select_related("version").order_by("pk").first()
    if not evaluation:
        return False
    unchanged = Evaluation.objects.filter(pk=evaluation.pk, played=evaluation.played, running=True)
    try:
        plan = _plans(evaluation.version.name, evaluation.rival, evaluation.seed)[evaluation.played]
        score = capacity.run(Priority.BACKGROUND, play_match, plan)
    except BusyError:
        raise
    except Exception as error:
        logger.error(
            "Cannot evaluate %s: %s", evaluation.version, error, exc_info=not isinstance(error, InputError)
        )
        unchanged.update(running=False, error=(str(error) or repr(error))[:300])
    else:
        style = "" if isinstance(plan.opponent, BluffrSpec) else plan.opponent.name
        scores = [*evaluation.scores, [style, *astuple(score)]]
        unchanged.update(scores=scores, played=len(scores), running=len(scores) < evaluation.matches)
    return True


def _plans(name: str, rival: str, seed: int) -> list[MatchPlan]:
    """Blueprints alone, with no search, reads or preflop book, so that the scores are theirs."""
    candidate, other = (
        BluffrSpec(each, blueprint=blueprint_path(each), own_preflop=True) for each in (name, rival)
    )
    duels = [
        MatchPlan(candidate, other, MATCH_HANDS // 2, derive_seed(seed, number), shared_dice=True)
        for number in range(RIVAL_MATCHES if rival else 0)
    ]
    return duels + bench_plans(candidate, MATCH_HANDS, seed)
