"""`bluffr crowd`"""

from dataclasses import replace
from typing import Annotated

import typer

from engine.arena.fields import CROWD_HANDS, CROWD_PLAYERS, crowd_plans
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
    players: Annotated[int, typer.Option(min=1, max=10_000, help="The size of the crowd.")] = CROWD_PLAYERS,
    hands: HandsEachOption = CROWD_HANDS,
    aivat: AivatOption = False,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play an agent against a crowd of players, each a seeded variation of a style."""
    plans = [replace(plan, aivat=aivat) for plan in crowd_plans(read_agent(agent), players, hands, seed)]
    report_field(run_matches(plans, workers, cluster), as_json)
