"""Whether the trainer's rating means something, and how many decisions it needs."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from statistics import correlation, fmean, median
from typing import NamedTuple

import numpy as np
import typer
from numpy.random import Generator

from engine.arena.fields import FIELD_STACK
from engine.arrays import Doubles, Ints
from engine.blueprint.file import load_blueprint
from engine.bot.belief import advise
from engine.bot.grading import grade_decision
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.holdings import HOLDINGS, any_two
from engine.drills.drawing import draw_holding, nearest_action
from engine.drills.lesson import Lesson, solve_lesson
from engine.drills.rating import WINDOW, Form, RatedDecision, Rating, rated
from engine.drills.spots import SOLVES, DrillSpot
from engine.game.dice import SEED_LIMIT
from engine.game.rules import all_in_to, can_raise, is_over
from engine.game.view import Public, View
from engine.histories.files import read_file
from engine.histories.record import HandRecord
from engine.histories.views import decisions
from engine.opponents.styles import STYLES, Style
from engine.solver.runouts import FULL_BOARD

app = typer.Typer(add_completion=False, help=__doc__)

COUNTS = (10, 30, 100, 300, WINDOW)  # decisions
RUN = 20 * WINDOW  # decisions drawn for each style
HOLDINGS_A_HAND = 100
_RAREST_SIZE = 0.01  # of the styles' pooled mix; a rarer one becomes the nearest on offer, to save its solve


class Met(NamedTuple):
    """One decision of one hand."""

    lesson: Lesson
    holdings: Ints
    weights: Doubles  # [style, holding, action]: how much of that style's play each is


@app.command()
def styles(results: list[Path], hands: int = 300, seed: int = 2026) -> None:
    """The bench's styles play Bluffr, each size moved to the nearest on its menu, and are rated on that play.

    `results` are outputs of `bluffr bench --json`, to set the order of the ratings against.
    """
    dice = np.random.default_rng(seed)
    met = [decision for number in range(hands) for decision in play_all_styles(number % 2, dice)]
    runs = {"at the table": {name: _own_play(met, row, dice) for row, name in enumerate(STYLES)}}
    common = [one.lesson for one in met]
    drills = [
        (common[row], draw_holding(common[row], dice)) for row in dice.integers(len(common), size=RUN // 4)
    ]
    runs["at the same spots, with hands dealt as in drills"] = {
        name: [_answer(style, *drill, dice) for drill in drills] for name, style in STYLES.items()
    }
    print(f"{hands} hands, with {len(met)} decisions")
    for where, by_style in runs.items():
        print(f"\n{where}")
        _report(by_style, {path.stem: _losses(path) for path in results})


def play_all_styles(seat: int, dice: Generator) -> Iterator[Met]:
    """One hand's betting, played by every style with many holdings at once, so that they share its solves.

    Each action is drawn from their pooled mix, and each then weighs as much as it would have taken it.
    """
    board = tuple(dice.choice(DECK_SIZE, FULL_BOARD, replace=False).tolist())
    holdings = dice.choice(np.flatnonzero(any_two(mask_of(board))), HOLDINGS_A_HAND, replace=False)
    reach, seeds = np.ones((len(STYLES), len(holdings))), dice.integers(SEED_LIMIT, size=len(holdings))
    spot = DrillSpot(Public((FIELD_STACK, FIELD_STACK)))
    while not is_over(betting := spot.public.betting):
        (actions, mixes), solved = advise(spot.belief(load_blueprint(), seat), SOLVES)
        if betting.actor == seat:
            menu = sorted({*actions, all_in_to(betting)}) if can_raise(betting) else actions
            wanted = _weights(spot.public, menu, holdings, seeds, reach)
            shares = wanted.sum(axis=(0, 1)) / wanted.sum()
            lesson = _lesson(spot, tuple(compress(menu, shares >= _RAREST_SIZE)))
            actions = lesson.actions
            weights = wanted @ np.equal.outer([nearest_action(actions, one) for one in menu], actions)
            yield Met(lesson, holdings, weights)
            shares = weights.sum(axis=(0, 1)) / weights.sum()
            taken = dice.choice(len(actions), p=shares)
            reach = weights[..., taken] / shares[taken]
        else:
            shares = (mixes @ solved.ranges[betting.actor]).astype(np.float64)
            taken = dice.choice(len(actions), p=shares / shares.sum())
        spot = spot.after(actions[taken], board)


def _weights(public: Public, menu: Sequence[int], holdings: Ints, seeds: Ints, reach: Doubles) -> Doubles:
    """[style, holding, action]: its reach times its chance of an action nearest to that one."""
    weights, styles = np.zeros((*reach.shape, len(menu))), list(STYLES.values())
    place_of = cache(lambda action: menu.index(nearest_action(menu, action)))
    for row, column in zip(*np.nonzero(reach), strict=True):
        for action, chance in (
            styles[row].rule(_view(public, holdings[column]), int(seeds[column])).mix.items()
        ):
            weights[row, column, place_of(action)] += reach[row, column] * chance
    return weights


@cache
def _lesson(spot: DrillSpot, also: tuple[int, ...]) -> Lesson:
    return solve_lesson(spot, load_blueprint(), also=also)


def _view(public: Public, holding: int) -> View:
    first, second = HOLDINGS[holding].tolist()
    return View((first, second), public)


def _rated(lesson: Lesson, holding: int, action: int) -> RatedDecision:
    return rated(lesson.grade(holding, action), lesson.public.betting)


def _own_play(met: list[Met], style: int, dice: Generator) -> list[RatedDecision]:
    totals, run = np.array([one.weights[style].sum() for one in met]), []
    for one, count in zip(met, dice.multinomial(RUN, totals / totals.sum()), strict=True):
        if count:
            weights = one.weights[style]
            drawn = dice.choice(weights.size, count, p=weights.ravel() / weights.sum())
            for column, place in zip(*np.unravel_index(drawn, weights.shape), strict=True):
                run.append(_rated(one.lesson, one.holdings[column], one.lesson.actions[place]))
    return [run[place] for place in dice.permutation(RUN)]


def _answer(style: Style, lesson: Lesson, holding: int, dice: Generator) -> RatedDecision:
    action = style.rule(_view(lesson.public, holding), int(dice.integers(SEED_LIMIT))).action
    return _rated(lesson, holding, nearest_action(lesson.actions, action))


def _report(runs: dict[str, list[RatedDecision]], benches: dict[str, dict[str, float]]) -> None:
    ratings = {count: {name: _ratings(run, count) for name, run in runs.items()} for count in COUNTS}
    settled = {name: fmean(one.points for one in own) for name, own in ratings[WINDOW].items()}
    print("style", "rating", *(f"loses to {name}, bb/100" for name in benches), sep=" | ")
    for name in sorted(settled, key=lambda name: -settled[name]):
        print(name, round(settled[name]), *(round(own[name], 1) for own in benches.values()), sep=" | ")
    for name, losses in benches.items():
        print(
            f"rank correlation with {name}: {_spearman([(settled[one], -losses[one]) for one in runs]):.2f}"
        )

    print("decisions | margin | how often it covers the settled rating | rank correlation with the settled")
    for count, by_style in ratings.items():
        every = [(one, settled[name]) for name in runs for one in by_style[name]]
        orders = [
            _spearman([(one.points, true) for one, true in zip(stretch, settled.values(), strict=True)])
            for stretch in zip(*by_style.values(), strict=True)
        ]
        covered = fmean(abs(one.points - true) <= one.margin for one, true in every)
        print(f"{count} | {median(one.margin for one, _ in every):.0f} | {covered:.0%} | {fmean(orders):.2f}")


def _ratings(run: list[RatedDecision], count: int) -> list[Rating]:
    """Of each separate stretch of so many decisions."""
    stretches = (
        Form(run[start : start + count]).rating()
        for start in range(0, min(len(run), 50 * count) - count + 1, count)
    )
    return [rating for rating in stretches if rating]


def _losses(path: Path) -> dict[str, float]:
    return {one["name"]: one["bb_per_100"] for one in json.loads(path.read_text())["opponents"]}


def _spearman(pairs: list[tuple[float, float]]) -> float:
    return correlation(*np.argsort(np.argsort(pairs, axis=0), axis=0).T.tolist())


@app.command()
def players(history: Path, player: str, hands: int = 100, preflop_hands: int = 600, seed: int = 2026) -> None:
    """One player's rating and their opponents', from hands drawn at random and graded as in Review."""
    records = [one for one in read_file(history) if isinstance(one, HandRecord)]
    drawn = [records[number] for number in np.random.default_rng(seed).permutation(len(records))]
    for part, chosen, only_preflop in (
        ("before the flop", drawn[hands : hands + preflop_hands], True),
        ("whole hands", drawn[:hands], False),
    ):
        graded = [one for record in chosen for one in _graded(record, only_preflop)]
        for name, is_player in ((player, True), ("opponents", False)):
            run = [decision for who, decision in graded if (who == player) == is_player]
            print(f"{part}, {name}: {Form(run).rating(window=len(run))}", flush=True)


def _graded(record: HandRecord, only_preflop: bool) -> Iterator[tuple[str, RatedDecision]]:
    for _, seat, view, action in decisions(record):
        if not (only_preflop and view.board):
            yield record.names[seat], rated(grade_decision(view, action, load_blueprint()), view.betting)


if __name__ == "__main__":
    app()
