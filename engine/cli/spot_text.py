"""What `bluffr solve`, `sizing` and `preflop` share: their options, and strategies as text."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Group
from rich.table import Table
from rich.text import Text

from engine.arrays import Doubles, Floats
from engine.cards.holdings import STARTING_HAND_NAMES, by_starting_hand
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges
from engine.game.options import SizeWording, option_name
from engine.game.rules import Betting
from engine.solver.equity import compatible_weight
from engine.solver.spot import PLAYERS

FINEST_ACCURACY = 0.001  # percent of the pot; float32 sums blur anything less

SpotArgument = Annotated[Path, typer.Argument(metavar="SPOT", help="A spot file: see docs/solver.md.")]
AccuracyOption = Annotated[float, typer.Option(help="Stop at this exploitability, in percent of the pot.")]

_PASSIVE_COLOURS = {"fold": "blue", "check": "green", "call": "green"}
_BET_COLOURS = ("yellow", "dark_orange", "red", "magenta", "purple")
_BET_LETTERS = "abdeghijklmnopqrstuvw"  # without those of call, fold and check
_PASSIVE_LETTERS = {"fold": "f", "check": "x", "call": "c"}


def check_accuracy(accuracy: float) -> None:
    if not FINEST_ACCURACY <= accuracy <= 100:
        raise InputError(f"--accuracy must be from {FINEST_ACCURACY} to 100 percent of the pot")


def print_warnings(warnings: list[str]) -> None:
    """Once the input is known to be good, so that a refusal stays one line."""
    for warning in dict.fromkeys(warnings):
        print("warning:", *warning.split(), file=sys.stderr)


def describe_strategy(
    line: list[str], betting: Betting, mix: RangeMix, ranges: Ranges, size: SizeWording
) -> dict[str, Any]:
    weights = ranges[betting.actor] * compatible_weight(ranges[1 - betting.actor])
    return {
        "line": line,
        "player": PLAYERS[betting.actor],
        "actions": [option_name(betting, action, size) for action in mix.actions],
        "frequencies": ((mix.probabilities * weights).sum(axis=1) / (weights.sum() or 1)).tolist(),
        "hands": _mix_by_starting_hand(mix.probabilities, weights),
    }


def _mix_by_starting_hand(probabilities: Floats, weights: Doubles) -> dict[str, list[float]]:
    """The mix of each starting hand in the range, averaged over its holdings."""
    played = by_starting_hand(probabilities * weights)
    return {
        name: (column / column.sum()).tolist()
        for name, column in zip(STARTING_HAND_NAMES, played.T, strict=True)
        if column.sum() > 0
    }


def action_colours(actions: list[str]) -> dict[str, str]:
    bets = [action for action in actions if action not in _PASSIVE_COLOURS]
    return _PASSIVE_COLOURS | {
        bet: _BET_COLOURS[at * len(_BET_COLOURS) // len(bets)] for at, bet in enumerate(bets)
    }


def strategy_grid(
    title: str,
    actions: list[str],
    overall: list[float],
    mixes: dict[str, list[float]],
    figures: dict[str, str] | None = None,
) -> Group:
    """The 13x13 grid. A cell has a starting hand, its commonest action and how common, and any figure."""
    bets = [action for action in actions if action not in _PASSIVE_LETTERS]
    letters = _PASSIVE_LETTERS | dict(zip(bets, _BET_LETTERS, strict=False))
    colours = action_colours(actions)

    def cell(name: str) -> Text:
        if name not in mixes:
            return Text(f"{name}\n.", style="dim")
        figure = f"\n{figures[name]}" if figures else ""
        share, action = max(zip(mixes[name], actions, strict=True))
        return Text(f"{name}\n{letters[action]}{100 * share:.0f}{figure}", style=colours[action])

    grid = Table.grid(padding=(0, 1))
    for _ in range(13):
        grid.add_column(width=4)
    for row in range(13):
        grid.add_row(*map(cell, STARTING_HAND_NAMES[13 * row : 13 * row + 13]))
    legend = [
        Text(f"{letters[action]}  {action}: {share:.1%}", style=colours[action])
        for action, share in zip(actions, overall, strict=True)
    ]
    return Group(Text(f"\n{title}", style="bold"), *legend, Text(), grid)
