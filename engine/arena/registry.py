"""Agents by name, with their options: `bluffr-blueprint-gto:looseness=1,blueprint=PATH`."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from engine.arena.baselines import BASELINES
from engine.arena.specs import AgentSpec, BaselineSpec, BluffrSpec, ClassSpec, CloneSpec, StyleSpec
from engine.blueprint.file import load_blueprint
from engine.bot.dials import Dials, checked_dials
from engine.errors import InputError
from engine.opponents.model_file import load_network
from engine.opponents.reggie import REGGIE_DESCRIPTION
from engine.opponents.styles import ALL_STYLES

# Whether it searches, whether it reads, and what it is.
_BLUFFRS = {
    "bluffr": (True, True, "Blueprint, search and reads: what sits at the table."),
    "bluffr-gto": (True, False, "Blueprint and search."),
    "bluffr-blueprint": (False, True, "Blueprint and reads."),
    "bluffr-blueprint-gto": (False, False, "The blueprint alone."),
}
_DIALS = Dials._fields
_FILES = ("blueprint", "model")
_CLASS = re.compile(r"\w+(\.\w+)*:\w+")
_NEXT_OPTION = re.compile(r",\s*(?=\w+=)")  # any other comma belongs to a path


def describe_agents() -> dict[str, str]:
    """Every name, with a line about it."""
    return (
        {name: entry[-1] for name, entry in _BLUFFRS.items()}
        | {name: entry[-1] for name, entry in BASELINES.items()}
        | {"reggie": REGGIE_DESCRIPTION}
        | {name: style.description for name, style in ALL_STYLES.items()}
    )


def options_of(name: str) -> tuple[str, ...]:
    return (*_DIALS, "blueprint", "preflop") if name in _BLUFFRS else ("model",) if name == "reggie" else ()


def parse_agent(text: str) -> AgentSpec:
    """Any file or module that the agent needs is read now, so that a fault shows before a match starts."""
    text = text.strip()
    name, _, written = text.partition(":")
    name = name.lower()
    if name not in describe_agents():
        if not _CLASS.fullmatch(text):
            hint = "".join(f"did you mean {near}? " for near in get_close_matches(name, describe_agents(), 1))
            raise InputError(f"unknown agent {name[:60]!r}: {hint}`bluffr agents` lists them")
        spec = ClassSpec(text, Path.cwd())
        spec.load()
        return spec

    options = _parse_options(name, written, options_of(name))
    if name in BASELINES:
        return BaselineSpec(name)
    if name in ALL_STYLES:
        return StyleSpec(name, ALL_STYLES[name])
    paths = {key: Path(value).expanduser().absolute() for key, value in options.items() if key in _FILES}
    if name == "reggie":
        load_network(paths.get("model"))
        return CloneSpec(text, paths.get("model"))
    load_blueprint(paths.get("blueprint"))
    aggression, looseness = checked_dials(*(_parse_dial(dial, options.get(dial, "0")) for dial in _DIALS))
    if (preflop := options.get("preflop", "solved").lower()) not in ("solved", "blueprint"):
        raise InputError(f"preflop must be solved or blueprint, not {preflop[:20]!r}")
    search, reads, _ = _BLUFFRS[name]
    return BluffrSpec(
        text, search, reads, aggression, looseness, paths.get("blueprint"), preflop == "blueprint"
    )


def _parse_options(name: str, written: str, known: Collection[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for option in _NEXT_OPTION.split(written) if written else ():
        key, _, value = (part.strip() for part in option.partition("="))
        if key not in known:
            raise InputError(f"{name} has no option {key[:60]!r}: it takes {', '.join(known) or 'none'}")
        if not value or key in options:
            raise InputError(f"give the option {key} once, as {key}=VALUE")
        options[key] = value
    return options


def _parse_dial(dial: str, text: str) -> float:
    try:
        return float(text)
    except ValueError as error:
        raise InputError(f"{dial} must be a number from -1 to 1, not {text[:20]!r}") from error
