"""The pinned files must be exactly what pyproject.toml needs: nothing missing, out of range or left over."""

import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from engine.folders import PROJECT_ROOT

PROJECT = tomllib.loads((PROJECT_ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]


def applicable(lines, extras=()):
    for requirement in map(Requirement, lines):
        if not requirement.marker or any(
            requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras)
        ):
            yield requirement


def pins(*files):
    lines = [
        line
        for name in files
        for line in (PROJECT_ROOT / name).read_text().splitlines()
        if line[0] not in "#-"
    ]
    return {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in applicable(lines)}


@pytest.mark.parametrize(
    ("wanted", "files"),
    [
        (PROJECT["dependencies"], ["requirements.txt"]),
        (PROJECT["dependencies"] + EXTRAS, ["requirements.txt", "requirements-dev.txt"]),
    ],
)
def test_the_pins_match_the_project(wanted, files):
    pinned, needed, waiting = pins(*files), set(), list(applicable(wanted))
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        assert name in pinned
        assert requirement.specifier.contains(pinned[name], prereleases=True), requirement
        if (key := (name, frozenset(requirement.extras))) not in needed:
            needed.add(key)
            waiting += applicable(requires(name) or [], requirement.extras)
    assert pinned.keys() == {name for name, _ in needed}
