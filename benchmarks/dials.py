"""What each end of each dial costs: `python -m benchmarks.dials`. `--write` stores it for the settings page.

Each figure is a difference from the same deals and dice played with the dials at 0, without reads.
"""

import argparse
import json
from itertools import product

from engine.arena.match import play_matches
from engine.arena.plan import MatchPlan
from engine.arena.specs import AgentSpec, BluffrSpec, StyleSpec
from engine.arena.statistics import score_deals
from engine.arrays import Doubles
from engine.bot.dial_costs import COSTS_FILE, FORMAT_VERSION, DialCost
from engine.bot.dials import CENTRED, Dials
from engine.jobs.executor import InlineExecutor
from engine.opponents.styles import STYLES

OPPONENTS: dict[str, AgentSpec] = {"itself": BluffrSpec("itself")} | {
    name: StyleSpec(name, STYLES[name]) for name in ("maniac", "calling-station")
}


def chips_with(dials: Dials, opponent: AgentSpec, deals: int, seed: int) -> Doubles:
    agent = BluffrSpec("dialled", aggression=dials.aggression, looseness=dials.looseness)
    return play_matches([MatchPlan(agent, opponent, deals, seed)], InlineExecutor()).chips()


def measure(deals: int, seed: int) -> list[DialCost]:
    costs = []
    for name, opponent in OPPONENTS.items():
        centred = chips_with(CENTRED, opponent, deals, seed)
        for dial, setting in product(Dials._fields, (-1, 1)):
            score = score_deals(chips_with(Dials(**{dial: setting}), opponent, deals, seed) - centred)
            change, margin = round(score.bb_per_100, 1), round(score.margin or 0, 1)
            costs.append(
                DialCost(dial=dial, setting=setting, opponent=name, bb_per_100=change, margin=margin)
            )
            print(f"{dial} {setting:+} against {name}: {change:+} ± {margin} bb/100", flush=True)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    costs = measure(options.deals, options.seed)
    if options.write:
        COSTS_FILE.write_text(json.dumps({"version": FORMAT_VERSION, "costs": costs}, indent=1) + "\n")


if __name__ == "__main__":
    main()
