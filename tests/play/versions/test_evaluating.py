import pytest

from engine.arena.fields import bench_plans
from engine.arena.match import play_match
from engine.arena.specs import BluffrSpec
from engine.blueprint.file import default_blueprint_path
from engine.opponents.styles import STYLES
from play.versions import evaluating, switching
from play.versions.models import Evaluation, Version

HANDS = 400


@pytest.fixture(autouse=True)
def _short_and_seeded(monkeypatch):
    monkeypatch.setattr(evaluating, "MATCH_HANDS", HANDS)
    monkeypatch.setattr(evaluating, "RIVAL_MATCHES", 6)
    monkeypatch.setattr(evaluating.secrets, "randbelow", lambda limit: 7)


def finish():
    while evaluating.play_next_match():
        pass
    return Evaluation.objects.last()


def test_a_candidate_is_scored_from_its_own_side(first, ship, press, administrator):
    ship(default_blueprint_path().with_stem("bluffr-v3"))
    press("evaluate", first)
    press("evaluate", first)
    evaluating.play_next_match()
    progress = administrator.get(f"/admin/versions/version/progress/{Evaluation.objects.get().pk}/")
    assert progress.json() == {"running": True, "percent": 5}

    evaluation = finish()
    # The candidate calls everything.
    assert (evaluation.against_rival.hands, evaluation.against_rival.verdict) == (6 * HANDS, "loss")
    assert list(evaluation.by_style) == list(STYLES)
    plan = bench_plans(BluffrSpec("first", blueprint=first.path, own_preflop=True), HANDS, 7)[3]
    assert evaluation.by_style[plan.opponent.name] == play_match(plan)
    assert evaluation.against_bench.hands == len(STYLES) * HANDS
    assert f"± {evaluation.against_bench.margin:.1f}" in administrator.get("/admin/versions/version/").text


def test_the_live_version_plays_only_the_bench(first):
    evaluating.start_evaluation(first)
    assert (finish().rival, finish().played) == ("", len(STYLES))


def test_the_rival_stays_the_same_and_is_kept_meanwhile(first, second):
    evaluating.start_evaluation(second)
    switching.make_live(second, "root")
    assert switching.reasons_to_keep(first) == ["another version is being evaluated against first"]
    assert finish().rival == "first"
    assert switching.reasons_to_keep(first) == []


def test_a_failure_is_shown_and_the_next_evaluation_goes_on(first, second, administrator):
    for version in Version.objects.order_by("-pk"):
        evaluating.start_evaluation(version)
    second.path.unlink()
    assert finish().percent == 100
    assert "Failed: cannot read the blueprint" in administrator.get("/admin/versions/version/").text
