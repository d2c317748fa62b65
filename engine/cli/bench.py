"""`bluffr bench`"""

from dataclasses import replace

from engine.arena.fields import BENCH_HANDS, bench_plans
from engine.cli.common import ClusterOption, JsonOption, SeedOption, WorkersOption
from engine.cli.scoring import (
    AgentOption,
    AivatOption,
    HandsEachOption,
    read_agent,
    report_field,
    run_matches,
)


def command(
    agent: AgentOption = "bluffr-blueprint",
    hands: HandsEachOption = BENCH_HANDS,
    aivat: AivatOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play an agent against each of the fourteen styles."""
    plans = [replace(plan, aivat=aivat) for plan in bench_plans(read_agent(agent), hands, seed)]
    report_field(run_matches(plans, workers, cluster), as_json)
