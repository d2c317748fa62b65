"""`bluffr agents`"""

from rich import box
from rich.table import Column, Table

from engine.arena.registry import describe_agents, options_of
from engine.cli.common import JsonOption, emit


def command(as_json: JsonOption = False) -> None:
    """List the agents that can play in the arena."""
    agents = describe_agents()
    caption = "Options follow a colon: bluffr-gto:looseness=1,blueprint=PATH. Your own agent is module:Class."
    table = Table(Column("name", no_wrap=True), "plays", "options", box=box.SIMPLE, caption=caption)
    for name, description in agents.items():
        table.add_row(name, description, ", ".join(options_of(name)))
    listed = [
        {"name": name, "description": text, "options": options_of(name)} for name, text in agents.items()
    ]
    emit({"agents": listed}, as_json, table)
