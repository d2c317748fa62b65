"""The targets for reads: `python -m benchmarks.reads [PART...]`. Every result is seeded."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchmarks.strangers import BAITS, STRANGERS, Bait
from engine.arena.fields import BENCH_HANDS, CROWD_HANDS, CROWD_PLAYERS, bench_plans, crowd_plans
from engine.arena.match import play_matches
from engine.arena.plan import MatchPlan
from engine.arena.specs import BluffrSpec
from engine.arena.statistics import Score, combine, mean_and_margin, score_deals, score_hands
from engine.arena.stretches import Memory, play_stretch
from engine.arrays import Doubles
from engine.blueprint.file import load_blueprint
from engine.bot.reads.families import Family, family_for, family_of
from engine.bot.reads.norms import load_norms
from engine.bot.reads.rates import THREE_BETS
from engine.bot.reads.read import Read
from engine.bot.reads.state import CHANCES, TAKEN
from engine.game.dice import derive_seed
from engine.jobs.executor import InlineExecutor

READING, PLAIN = BluffrSpec("bluffr-blueprint", reads=True), BluffrSpec("bluffr-blueprint-gto")
SELF_PLAY_DEALS = 400_000
STRANGER_DEALS = 4_000
REMATCH_DEALS = 200_000
NAMING_HANDS, NAMING_SESSIONS, LONG_RUN_HANDS = 200, 10, 10_000
BAIT_HANDS, BAIT_SESSIONS = (100, 400, 2000), 40_000  # in each phase; in all sessions' first phases together


def show(score: Score) -> str:
    return f"{score.bb_per_100:+.1f} ± {score.margin or 0:.1f}"


def chips_of(plan: MatchPlan) -> Doubles:
    return play_matches([plan], InlineExecutor()).chips()


def result_and_gain(plan: MatchPlan) -> tuple[Score, Score]:
    """With reads and without, on the same deals and dice."""
    reading, plain = chips_of(plan), chips_of(replace(plan, agent=PLAIN))
    return score_deals(reading, batched=True), score_deals(reading - plain, batched=True)


def compare(plans: Iterable[MatchPlan], *, list_all: bool) -> list[MatchPlan]:
    """Returns the matches that were not won beyond the margin, or in which reads cost beyond it."""
    results, gains, doubtful = [], [], []
    for plan in plans:
        result, gain = result_and_gain(plan)
        results.append(result)
        gains.append(gain)
        if is_doubtful := result.verdict != "win" or gain.verdict == "loss":
            doubtful.append(plan)
        if list_all or is_doubtful:
            print(f"  {plan.opponent.name:22} {show(result):>14} {result.verdict:8} reads add {show(gain)}")
    wins, costs = sum(r.verdict == "win" for r in results), sum(gain.verdict == "loss" for gain in gains)
    print(f"  beats {wins} of {len(results)}, at {show(combine(results))} bb/100")
    print(f"  reads add {show(combine(gains))}, and cost beyond the margin against {costs}")
    return doubtful


def rematch(plans: list[MatchPlan]) -> None:
    """Once, on fresh cards, and at a length fixed beforehand: playing until ahead would bend the margin."""
    if plans:
        print(f"rematches of {2 * REMATCH_DEALS:,} hands")
        longer = (replace(plan, deals=REMATCH_DEALS, seed=derive_seed(plan.seed, -1)) for plan in plans)
        compare(longer, list_all=True)


def bench(seed: int) -> None:
    rematch(compare(bench_plans(READING, BENCH_HANDS, seed), list_all=True))


def crowd(seed: int) -> None:
    rematch(compare(crowd_plans(READING, CROWD_PLAYERS, CROWD_HANDS, seed), list_all=False))


def strangers(seed: int) -> None:
    plans = (
        MatchPlan(READING, stranger, STRANGER_DEALS, derive_seed(seed, number))
        for number, stranger in enumerate(STRANGERS)
    )
    compare(plans, list_all=True)


def itself(seed: int) -> None:
    """With shared dice the two halves of a deal cancel exactly, except where a read moved something."""
    chips = chips_of(MatchPlan(READING, PLAIN, SELF_PLAY_DEALS, seed, shared_dice=True))
    print(f"  against {PLAIN.name}: {show(score_deals(chips, batched=True))} bb/100")


def _play(plan: MatchPlan, first: int, hands: int, memory: Memory) -> tuple[float, Memory]:
    """Some hands of one session, and the agent's chips over them."""
    stretch = play_stretch(replace(plan, deals=first + hands), first, 0, memory)
    return float(stretch.chips.sum()), stretch.memory


def snapshots(plan: MatchPlan) -> Doubles:
    """[snapshot, state]: the read after each `NAMING_HANDS` of a session."""
    states, memory = [], None
    for first in range(0, LONG_RUN_HANDS, NAMING_HANDS):
        memory = _play(plan, first, NAMING_HANDS, memory)[1]
        states.append(np.array(memory and memory[0]))
    return np.array(states)


def _first_name(plan: MatchPlan) -> Family | None:
    memory = _play(plan, 0, NAMING_HANDS, None)[1]
    return family_of(Read(np.array(memory and memory[0])))


def names(seed: int) -> None:
    norms, earned, right = load_norms(load_blueprint())[:THREE_BETS], Counter[str](), []
    for plan in crowd_plans(READING, CROWD_PLAYERS, CROWD_HANDS, seed):
        totals = snapshots(plan)[1:].sum(axis=0)
        family = family_for(totals[TAKEN:][:THREE_BETS] / totals[CHANCES:][:THREE_BETS] - norms)
        earned[family.name] += 1
        sessions = [replace(plan, seed=derive_seed(plan.seed, number)) for number in range(NAMING_SESSIONS)]
        right.append(fmean(_first_name(session) == family for session in sessions))
    share, margin = mean_and_margin(right)
    print(f"  right after {NAMING_HANDS} hands: {share:.1%} ± {margin:.1%}; long run: {dict(earned)}")


def _bait_session(bait: Bait, hands: int, seed: int) -> tuple[float, float]:
    """Chips a hand that the opponent gave while baiting, and took back while countering."""
    gave, memory = _play(MatchPlan(READING, bait.bait, hands, seed), 0, hands, None)
    lost, _ = _play(MatchPlan(READING, bait.counter, hands, seed), hands, hands, memory)
    return gave / hands, -lost / hands


def baits(seed: int) -> None:
    for bait in BAITS:
        for hands in BAIT_HANDS:
            sessions = range(BAIT_SESSIONS // hands)
            gave, took = np.array([_bait_session(bait, hands, derive_seed(seed, n)) for n in sessions]).T
            figures = (show(score_hands(chips)) for chips in (gave, took, took - gave))
            print("  {}, {} hands each: gave {}, took back {}, net {}".format(bait.name, hands, *figures))


PARTS: dict[str, Callable[[int], None]] = {
    part.__name__: part for part in (bench, crowd, strangers, itself, baits, names)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    for name in options.parts or PARTS:
        print(name, flush=True)
        PARTS[name](options.seed)


if __name__ == "__main__":
    main()
