"""The options and output that all commands share."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document instead of tables.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same result.")]
WorkersOption = Annotated[int | None, typer.Option(min=1, max=1024, help="Cores to use.", show_default="all")]
ClusterOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]


def emit(document: Mapping[str, Any], as_json: bool, *tables: RenderableType) -> None:
    """Print a result: as JSON, or as the given tables, or else as a table of its keys and values."""
    if as_json:
        print(json.dumps(document, allow_nan=False))
        return
    console = Console(markup=False, highlight=False, emoji=False)
    for table in tables or (facts_table(document),):
        console.print(table, soft_wrap=isinstance(table, str))  # plain text stays whole, for pasting


def facts_table(facts: Mapping[str, Any]) -> Table:
    table = Table(show_header=False, box=None)
    for key, value in facts.items():
        shown = (
            f"{value:,.4f}".rstrip("0").rstrip(".")
            if isinstance(value, float)
            else f"{value:,}"
            if type(value) is int
            else str(value)
        )
        table.add_row(key.replace("_", " "), Text(shown))
    return table


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Show progress on standard error. Call what this yields with the amount done so far."""
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(description, total=total)
        tenths_shown = 0

        def report(done: float) -> None:
            nonlocal tenths_shown
            bar.update(task, completed=done)
            # A log file cannot redraw a bar, so it gets a line for each tenth.
            if total and not console.is_terminal and (tenths := int(10 * done / total)) > tenths_shown:
                tenths_shown = tenths
                console.out(f"{description}: {min(done / total, 1):.0%}", highlight=False)

        yield report
