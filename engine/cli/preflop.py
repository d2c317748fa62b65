"""`bluffr preflop`: a chart of the play before the flop."""

import math
from typing import Annotated

import typer

from engine.blueprint.file import load_blueprint
from engine.bot.request import parse_line, split_line
from engine.cards.holdings import COMBINATIONS, STARTING_HAND_NAMES, by_starting_hand
from engine.cli.common import JsonOption, emit, facts_table
from engine.cli.spot_text import describe_strategy, strategy_grid
from engine.errors import InputError
from engine.game.options import in_big_blinds, option_name
from engine.game.rake import MAX_RAKE, Rake
from engine.game.rules import BIG_BLIND, PREFLOP, is_over
from engine.preflop.charts import button_value, chart_at
from engine.search.preflop_menus import MenuKind


def command(
    stack: Annotated[float, typer.Option(help="The effective stack in big blinds, from 1 to 1,000.")] = 100,
    ante: Annotated[float, typer.Option(help="From each player, in big blinds.")] = 0,
    sizes: Annotated[MenuKind, typer.Option(help="One size for each action, several, or all-in.")] = "one",
    line: Annotated[str, typer.Option(help="Show the chart after these: 'raise 2.5, raise 10'.")] = "",
    rake: Annotated[float, typer.Option(help="A fraction of each pot that sees a flop, such as 0.05.")] = 0,
    rake_cap: Annotated[float, typer.Option(help="Its most, in big blinds.", show_default="none")] = math.inf,
    as_json: JsonOption = False,
) -> None:
    """Solve the betting before the flop, and show a chart."""
    public, blueprint = parse_line(stack, ante, split_line(line)), load_blueprint()
    if is_over(public.betting) or public.betting.street != PREFLOP:
        raise InputError("the betting before the flop is over, so there is nothing to decide")
    if not (0 <= rake <= MAX_RAKE and rake_cap >= 0):
        raise InputError(f"--rake must be a fraction from 0 to {MAX_RAKE}, and --rake-cap 0 or more")
    raked = Rake(rake, rake_cap * BIG_BLIND)
    chart = chart_at(blueprint, public, sizes, raked)
    assert chart.mix
    assert chart.values is not None
    facts = {
        "button_ev": button_value(blueprint, public.rewind(0), sizes, raked) / BIG_BLIND,
        "exploitability": chart.exploitability / BIG_BLIND,
    }
    taken = [option_name(*step, in_big_blinds) for step in public.steps]
    strategy = describe_strategy(taken, public.betting, chart.mix, chart.ranges, in_big_blinds)
    values = by_starting_hand(chart.values) / COMBINATIONS / BIG_BLIND
    strategy["values"] = dict(zip(STARTING_HAND_NAMES, values.T.round(4).tolist(), strict=True))
    title = ("Big blind", "Button")[public.betting.actor] + (f" after {', '.join(taken)}" if taken else "")
    worth = {name: f"{max(own):.1f}"[:4].rstrip(".") for name, own in strategy["values"].items()}
    grid = strategy_grid(title, strategy["actions"], strategy["frequencies"], strategy["hands"], worth)
    emit(facts | {"strategy": strategy}, as_json, facts_table(facts), grid)
