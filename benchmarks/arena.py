"""Blueprint hands a second on one core, in the compiled loop."""

from engine.arena.match import play_matches
from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.jobs.executor import InlineExecutor

DEALS = 100_000
MATCHES = (("bluffr-blueprint-gto", "bluffr-blueprint-gto"), ("bluffr-blueprint", "tight-aggressive"))


def main() -> None:
    for agent, opponent in MATCHES:
        results = play_matches(
            [MatchPlan(parse_agent(agent), parse_agent(opponent), DEALS)], InlineExecutor()
        )
        print(f"{agent} against {opponent}: {2 * DEALS / results.seconds:,.0f} hands a second")


if __name__ == "__main__":
    main()
