import shutil

import pytest

from engine.arena.match import play_match
from engine.arena.plan import MatchPlan
from engine.arena.registry import describe_agents, parse_agent
from engine.blueprint.file import default_blueprint_path
from engine.errors import InputError


@pytest.mark.parametrize("name", describe_agents())
def test_every_listed_agent_plays(name):
    assert play_match(MatchPlan(parse_agent(name), parse_agent("always-fold"), 2)).bb_per_100 > -75


def test_options_follow_a_colon_and_a_path_may_hold_punctuation(tmp_path):
    path = shutil.copy(default_blueprint_path(), tmp_path / "mine, 12:30.safetensors")
    spec = parse_agent(f"bluffr-gto:blueprint={path},looseness=-0.5")
    assert (spec.search, spec.reads, spec.aggression, spec.looseness, spec.blueprint) == (
        True,
        False,
        0,
        -0.5,
        path,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "unknown agent"),
        ("manic", "did you mean maniac"),
        ("bluffer:looseness=1", "unknown agent 'bluffer'"),
        ("bluffr:looseness=1.5", "from -1 to 1"),
        ("bluffr:aggression=nan", "from -1 to 1"),
        ("bluffr:aggression=high", "from -1 to 1"),
        ("bluffr:looseness", "looseness=VALUE"),
        ("bluffr:looseness=1,looseness=0", "once"),
        ("bluffr:speed=1", "no option 'speed'"),
        ("nit:looseness=1", "it takes none"),
        ("bluffr:blueprint=missing.safetensors", "cannot read the blueprint"),
        ("reggie:model=missing.json", "cannot read"),
        ("no_such_module:Agent", "No module named"),
        ("tests.engine.arena.sample_agents:Absent", "no attribute 'Absent'"),
        ("tests.engine.arena.sample_agents:Mute", "no method act"),
    ],
)
def test_a_bad_agent_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_agent(text)
