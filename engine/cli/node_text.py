"""One node of a solve as `bluffr solve` gives it: in JSON, and as tables."""

from typing import Any

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from engine.cards.deck import mask_of
from engine.cards.hand_classes import DRAWS
from engine.cards.range_text import format_shares
from engine.cli.common import facts_table
from engine.cli.spot_text import describe_strategy, strategy_grid
from engine.game.tree import Node
from engine.solver.equity import range_equities
from engine.solver.lines import in_unit, name_line
from engine.solver.readings import CURVE_POINTS, class_readings, deal_weights, equity_curve, mean
from engine.solver.runouts import Cards
from engine.solver.solver import Solver
from engine.solver.spot import PLAYERS

_CURVE_STEP = 2  # points to a column


def describe_node(solver: Solver, node: Node, cards: Cards, unit: int) -> dict[str, Any]:
    mix, ranges, board = solver.mix(node.line, cards), solver.ranges(node.line, cards), solver.board + cards
    players = {}
    for seat, weights in enumerate(deal_weights(ranges)):
        equities = range_equities(board, ranges[1 - seat])
        values = solver.holding_values(seat, node.line, cards) / unit
        classes = class_readings(
            board, weights, equities, values, mix if seat == node.betting.actor else None
        )
        players[PLAYERS[seat]] = {
            "range": format_shares(ranges[seat], mask_of(board)),
            "equity": float(mean(equities, weights)),
            "ev": float(mean(values, weights)),
            "classes": [reading._asdict() for reading in classes],
            "equity_curve": equity_curve(weights, equities),
        }
    line = name_line(solver.tree.start, node.line, unit)
    return {"strategy": describe_strategy(line, node.betting, mix, ranges, in_unit(unit)), "players": players}


def node_tables(document: dict[str, Any], classes: bool, ranges: bool) -> list[RenderableType]:
    """With locks, the solve without them comes first."""
    tables: list[RenderableType] = []
    if unlocked := document.get("unlocked"):
        tables += [Text("Unlocked", style="bold"), *node_tables(unlocked, classes, ranges=False)]
        tables.append(Text("\nLocked", style="bold"))
    strategy, players = document["strategy"], document["players"]
    facts: dict[str, Any] = {key: value for key, value in document.items() if not isinstance(value, dict)}
    if unlocked:
        facts |= {f"{name}_gain": document[f"{name}_ev"] - unlocked[f"{name}_ev"] for name in PLAYERS}
    title = f"{strategy['player'].upper()} to act" + (
        f" after {', '.join(strategy['line'])}" if strategy["line"] else ""
    )
    tables.append(facts_table(facts))
    tables.append(strategy_grid(title, strategy["actions"], strategy["frequencies"], strategy["hands"]))
    if classes:
        for name, player in players.items():
            tables.append(_class_table(name, player, strategy["actions"] * (name == strategy["player"])))
        tables.append(_curve_table(players))
    return tables + [
        f"\n{name.upper()} range\n{player['range']}" for name, player in players.items() if ranges
    ]


def _class_table(name: str, player: dict[str, Any], actions: list[str]) -> Table:
    figures = [Column(heading, justify="right") for heading in ("weight", "equity", "EV", *actions)]
    table = Table(f"\n{name.upper()}", *figures, box=None)
    for one in player["classes"]:
        shares = [f"{share:.0%}" for share in one["mix"] or ()]
        numbers = f"{one['weight']:.1%}", f"{one['equity']:.1%}", f"{one['value']:,.2f}"
        table.add_row(one["name"], *numbers, *shares, style="italic" if one["name"] in DRAWS else None)
    return table


def _curve_table(players: dict[str, Any]) -> Table:
    steps = [f"{point / (CURVE_POINTS - 1):.0%}" for point in range(0, CURVE_POINTS, _CURVE_STEP)]
    columns = [Column(step, justify="right") for step in steps]
    title = "\nEquity, from each range's weakest hand to its strongest"
    table = Table("", *columns, title=title, title_justify="left", title_style="bold", box=None)
    for name, player in players.items():
        table.add_row(name.upper(), *(f"{equity:.0%}" for equity in player["equity_curve"][::_CURVE_STEP]))
    return table
