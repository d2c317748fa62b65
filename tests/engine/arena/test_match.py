from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest

from engine.arena.match import play_match, play_matches
from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.arena.specs import AgentSpec
from engine.arena.statistics import Score, mean_and_margin
from engine.errors import InputError
from engine.histories.money import ONE
from engine.jobs.executor import InlineExecutor, open_executor
from tests.engine.histories.samples import read

SAMPLES = "tests.engine.arena.sample_agents"


def plan(agent, opponent, deals, **options):
    return MatchPlan(parse_agent(agent), parse_agent(opponent), deals, **options)


def play(match_plan, executor=None):
    log = []
    chips = play_matches(
        [match_plan], executor or InlineExecutor(), lambda block: log.extend(block.log)
    ).chips()
    return chips, log


@dataclass(frozen=True)
class InPython(AgentSpec):
    """The same agent, kept out of the compiled loop."""

    spec: AgentSpec

    @property
    def remembers(self):
        return self.spec.remembers

    def start(self, hand_number=0):
        return self.spec.start(hand_number)


def in_python(spec):
    return InPython(spec.name, spec)


def test_always_fold_loses_exactly_the_blinds():
    assert play_match(plan("always-fold", "always-raise", 50)) == Score(100, -75, 0)


def test_duplicate_deals_cancel_the_cards():
    chips, _ = play(plan("always-raise", "always-call", 300))
    assert np.abs(chips).mean() > 1000
    np.testing.assert_allclose(chips.sum(axis=1), 0, atol=1e-6)


def test_an_all_in_is_scored_at_equity_and_logged_as_it_fell():
    chips, log = play(plan(f"{SAMPLES}:Shover", "always-call", 30, logged=True))
    assert np.abs(chips).max() < 9500
    assert {line.split(":")[4] for line in log} <= {"10000|-10000", "-10000|10000", "0|0"}


@pytest.mark.parametrize(
    ("agent", "opponent", "stack"),
    [
        ("bluffr-blueprint-gto", "random", 20_000),
        ("bluffr-blueprint", "maniac", 10_000),
        ("bluffr-blueprint:aggression=-0.6,looseness=1", "gear-changer", 3_333),
    ],
)
def test_the_compiled_loop_plays_the_same_hands_as_the_dealer(agent, opponent, stack):
    compiled = plan(agent, opponent, 210, seed=5, stack=stack, logged=True)
    chips, log = play(compiled)
    python_chips, python_log = play(replace(compiled, agent=in_python(compiled.agent)))
    assert python_log == log
    np.testing.assert_array_equal(python_chips, chips)


@pytest.mark.parametrize("stack", [100, 101, 150, 20_000, 100_000])
def test_the_referee_accepts_every_logged_hand(stack):
    _, log = play(plan("bluffr-blueprint-gto", "random", 25, stack=stack, logged=True))
    assert [int(line.split(":")[1]) for line in log] == list(range(50))
    for first, second in zip(log[::2], log[1::2], strict=True):
        assert first.split(":")[3][:9] == second.split(":")[3][:9]
        assert first.split(":")[5].split("|") == second.split(":")[5].split("|")[::-1]
    for line in log if stack == 20_000 else ():
        assert read(line)[0].nets[0] == int(line.split(":")[4].split("|")[0]) * ONE


def test_the_seed_decides_the_result_and_the_workers_do_not():
    compiled = plan("bluffr-blueprint", "whale", 4500, seed=8)
    with open_executor(3, threads=True) as threads:
        assert play_match(compiled, threads) == play_match(compiled) != play_match(replace(compiled, seed=9))


def test_an_agent_keeps_its_memory_across_jobs_and_processes():
    tiring = plan(f"{SAMPLES}:Tiring", "always-fold", 220, logged=True)
    with open_executor(2) as processes:
        chips, log = play(tiring, processes)
    assert Counter("r" in line.split(":")[2] for line in log) == {True: 150, False: 290}
    np.testing.assert_array_equal(chips, play(tiring)[0])


def test_an_agent_whose_memory_cannot_travel_is_refused():
    with pytest.raises(InputError, match="must be picklable"):
        play(plan(f"{SAMPLES}:Unpicklable", "always-fold", 2))


def test_an_interrupted_match_keeps_the_deals_that_are_complete():
    def interrupt(block):
        raise KeyboardInterrupt

    results = play_matches([plan("nit", "whale", 10**6)], InlineExecutor(), interrupt)
    assert results.interrupted
    assert results.score() == play_match(plan("nit", "whale", 2000))


def test_shared_dice_make_an_agent_level_with_itself():
    assert play_match(plan("maniac", "maniac", 200, shared_dice=True)).margin == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("opponent", ["bluffr-blueprint-gto", "always-call", "maniac"])
def test_aivat_keeps_the_mean_and_halves_the_spread(opponent):
    plain = plan("bluffr-blueprint-gto", opponent, 30_000)
    long_run, corrected = play_match(plain), play_match(replace(plain, deals=1200, seed=1, aivat=True))
    assert abs(corrected.bb_per_100 - long_run.bb_per_100) < 1.5 * np.hypot(corrected.margin, long_run.margin)
    assert corrected.margin * corrected.hands**0.5 < long_run.margin * long_run.hands**0.5 / 2


def test_aivat_scores_an_agent_that_folds_at_once_exactly():
    folder = plan("always-fold", "always-raise", 10, aivat=True)
    assert play_match(replace(folder, agent=in_python(folder.agent))).bb_per_100 == pytest.approx(-75)


# The model is the blueprint, which wins 50 bb/100 more than either. Short stacks keep the margins small.
@pytest.mark.parametrize(
    ("agent", "opponent", "stack", "deals"),
    [("always-call", "always-call", 1000, 1200), (f"{SAMPLES}:Coin", "whale", 500, 600)],
)
def test_aivat_is_unbiased_for_an_agent_unlike_its_model(monkeypatch, agent, opponent, stack, deals):
    monkeypatch.setattr("engine.arena.aivat.PYTHON_PLAYOUTS", 8)
    plain = plan(agent, opponent, deals, stack=stack)
    corrected = replace(plain, agent=in_python(plain.agent), aivat=True)
    shift, margin = mean_and_margin((play(corrected)[0] - play(plain)[0]).mean(axis=1))
    assert 0 < margin < 12
    assert shift == pytest.approx(0, abs=15)


def test_an_agent_that_both_searches_and_reads_plays_the_same_match_each_time():
    searching, gto = (plan(agent, "always-raise", 250, stack=300) for agent in ("bluffr", "bluffr-gto"))
    chips, log = play(searching)
    (again, same_log), (plain_chips, plain_log) = play(searching), play(gto)
    assert same_log == log
    assert np.array_equal(again, chips)
    # The read changes nothing until it has evidence, and then it does.
    assert log[:10] == [line.replace("bluffr-gto", "bluffr") for line in plain_log[:10]]
    assert not np.array_equal(chips, plain_chips)
