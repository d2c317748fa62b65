"""A blueprint and its file. docs/blueprint.md describes the format."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from engine.arrays import Bytes, Int32s, Ints
from engine.blueprint.abstraction import Abstraction
from engine.blueprint.book import NO_BOOK
from engine.blueprint.groups import build_grouping
from engine.blueprint.lines import NOT_TRAINED, build_lines, situation_shape
from engine.blueprint.policy import CERTAIN, Policy
from engine.blueprint.preflop_file import load_preflop
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.kernel import kernel
from engine.tensor_file import read_tensor_file, write_tensor_file

FORMAT_VERSION = 1
SIZE_LIMIT = 128 << 20  # bytes
DEFAULT_NAME = "bluffr-v4"


class Description(BaseModel):
    """How a blueprint was made."""

    name: str = Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]+$")
    abstraction: Abstraction
    iterations: int = Field(ge=0, lt=2**63)  # traversals
    situations: int = Field(ge=0, lt=2**31)  # that training reached
    seed: int
    core_seconds: float = Field(ge=0, allow_inf_nan=False)
    method: str = Field(max_length=1000)
    created: datetime


class LineEntries(NamedTuple):
    """One line's part of the strategy."""

    entries: slice
    shape: tuple[int, ...]  # [memory, texture, card group, slot]
    street: int


@dataclass(frozen=True, eq=False)
class Blueprint:
    description: Description
    rows: Int32s  # by `situation_shape`: where a line's entries begin
    strategy: Bytes  # a situation's entries add up to CERTAIN, or to 0 if training never reached it
    path: Path | None = None  # the file that it was read from
    own_preflop: bool = False  # else the preflop solver and its book play before the flop

    def __reduce__(self) -> tuple[Any, ...]:
        """A job for another process carries the file's path, not megabytes of arrays."""
        if self.path:
            return load_blueprint, (self.path, self.own_preflop)
        return Blueprint, (self.description, self.rows, self.strategy, None, self.own_preflop)

    @cached_property
    def alone(self) -> "Blueprint":
        """With the preflop that it learned itself, for comparing versions."""
        return replace(self, own_preflop=True)

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def abstraction(self) -> Abstraction:
        return self.description.abstraction

    @property
    def iterations(self) -> int:
        return self.description.iterations

    @property
    def situations(self) -> int:
        return self.description.situations

    @cached_property
    def policy(self) -> Policy:
        """The blueprint as kernels take it."""
        lines, book = build_lines(self.abstraction), NO_BOOK if self.own_preflop else load_preflop().book
        return Policy(lines, build_grouping(self.abstraction), self.rows, self.strategy, book)


def shipped_blueprints() -> list[Path]:
    return sorted(shipped_folder().glob("bluffr-*.safetensors"))


def default_blueprint_path() -> Path:
    return shipped_folder() / f"{DEFAULT_NAME}.safetensors"


def load_blueprint(path: Path | str | None = None, own_preflop: bool = False) -> Blueprint:
    """The blueprint in a file, or the default one. A file is read again only if it has changed."""
    path = Path(path or default_blueprint_path()).expanduser()
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot read the blueprint {path}: {error.strerror}") from error
    blueprint = _load_unchanged(path.resolve(), status.st_mtime_ns, status.st_size)
    return blueprint.alone if own_preflop else blueprint


@lru_cache(maxsize=8)
def _load_unchanged(path: Path, modified: int, size: int) -> Blueprint:
    return read_blueprint(path)


def read_blueprint(path: Path) -> Blueprint:
    """Read a file and check all of it, since kernels trust the indexes in it."""
    description, tensors = read_tensor_file(path, "blueprint", FORMAT_VERSION, Description, SIZE_LIMIT)
    shapes = {name: (tensor.dtype.name, tensor.ndim) for name, tensor in tensors.items()}
    if shapes != {"rows": ("int32", 4), "strategy": ("uint8", 1)}:
        raise InputError(f"{path.name} does not hold a blueprint's two arrays, with their shapes and types")
    rows, strategy = tensors["rows"], tensors["strategy"]
    blocks = line_blocks(description.abstraction, rows, len(strategy))
    if blocks is None:
        raise InputError(f"{path.name} has arrays whose shapes do not fit its abstraction")
    totals = situation_totals(strategy, blocks)
    if totals[0] + totals[CERTAIN] < totals.sum():
        raise InputError(f"{path.name} has probabilities that do not add up to 1")
    return Blueprint(description, rows, strategy, path.resolve())


def write_blueprint(blueprint: Blueprint, path: Path) -> None:
    tensors = {"rows": blueprint.rows, "strategy": blueprint.strategy}
    write_tensor_file(path, "blueprint", FORMAT_VERSION, blueprint.description, tensors)  # type: ignore[arg-type]


def line_blocks(abstraction: Abstraction, rows: Int32s, entry_count: int) -> list[LineEntries] | None:
    """The entries of each trained line, in order. None unless they cover all the entries exactly."""
    lines = build_lines(abstraction)
    if rows.shape != situation_shape(lines) or entry_count == 0:
        return None
    trained = rows != NOT_TRAINED
    order = np.argsort(rows[trained])
    streets, _, _, line_numbers = np.argwhere(trained)[order].T
    shapes = np.column_stack([lines.layouts[streets, line_numbers], lines.widths[line_numbers]])
    bounds = np.append(rows[trained][order], entry_count)
    if not np.array_equal(bounds, np.append(0, np.cumsum(shapes.prod(axis=1)))):
        return None
    return [
        LineEntries(slice(*ends), tuple(shape), street)
        for ends, shape, street in zip(
            pairwise(bounds.tolist()), shapes.tolist(), streets.tolist(), strict=True
        )
    ]


def situation_totals(strategy: Bytes, blocks: list[LineEntries]) -> Ints:
    """[total]: how many situations add up to it. The last counts all that are above CERTAIN."""
    counts = np.zeros(CERTAIN + 2, np.int64)
    for entries, shape, _ in blocks:
        _count_totals(strategy[entries], shape[-1], counts)
    return counts


@kernel(_nrt=False)
def _count_totals(entries: Bytes, width: int, counts: Ints) -> None:
    for start in range(0, len(entries), width):
        total = 0
        for place in range(start, start + width):
            total += entries[np.uint64(place)]
        counts[np.uint64(min(total, CERTAIN + 1))] += 1
