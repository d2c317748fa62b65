"""`bluffr lbr`"""

from dataclasses import asdict, replace
from typing import Annotated

import typer

from engine.arena.lbr import lbr_plans
from engine.cli.common import ClusterOption, JsonOption, SeedOption, WorkersOption, emit
from engine.cli.scoring import (
    AgentOption,
    AivatOption,
    StackOption,
    describe_score,
    read_agent,
    result_document,
    run_matches,
    score_table,
    stack_chips,
)


def command(
    agent: AgentOption,
    hands: Annotated[int, typer.Option(min=1, help="Hands for each of the responder's three settings.")],
    stack: StackOption = 200,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
    aivat: AivatOption = False,
) -> None:
    """Attack an agent with local best response, and report its worst result."""
    plans = [
        replace(plan, aivat=aivat) for plan in lbr_plans(read_agent(agent), hands, seed, stack_chips(stack))
    ]
    results = run_matches(plans, workers, cluster)
    scores = {plan.opponent.name: results.score(match) for match, plan in enumerate(plans)}
    worst = min(scores, key=lambda name: (not scores[name].hands, scores[name].bb_per_100))
    settings = [{"name": name} | asdict(score) for name, score in scores.items()]
    caption = f"Worst for {plans[0].agent.name}: {describe_score(scores[worst])}."
    document = result_document(scores[worst], results.seconds) | {"setting": worst, "settings": settings}
    emit(document, as_json, score_table("responder acts on", scores.items(), caption))
