"""The trained file for the preflop: its leaves and its book. docs/preflop.md describes the format."""

from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from engine.arrays import Floats
from engine.blueprint.book import NO_BOOK, Book
from engine.cards.holdings import STARTING_HAND_COUNT
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.tensor_file import read_tensor_file, write_tensor_file

FORMAT_VERSION = 1
SIZE_LIMIT = 16 << 20  # bytes
SHIPPED_NAME = "preflop-v1.safetensors"
ADDED_SHAPE = (18, 2, STARTING_HAND_COUNT)


class PreflopOrigin(BaseModel):
    """How the file was made."""

    flop_solves: int = Field(ge=0)
    seed: int
    core_seconds: float = Field(ge=0, allow_inf_nan=False)
    created: datetime


class Preflop(NamedTuple):
    origin: PreflopOrigin
    added: Floats  # [term, seat, starting hand]: see engine.search.preflop_leaves
    book: Book


@cache
def load_preflop() -> Preflop:
    return read_preflop(shipped_folder() / SHIPPED_NAME)


def read_preflop(path: Path) -> Preflop:
    """Read a file and check all of it, since kernels trust the indexes in it."""
    origin, tensors = read_tensor_file(path, "preflop file", FORMAT_VERSION, PreflopOrigin, SIZE_LIMIT)
    models = NO_BOOK._asdict() | {"added": np.zeros(ADDED_SHAPE, np.float32)}
    kinds = [
        {name: (own.dtype, own.ndim, own.shape[1:]) for name, own in each.items()}
        for each in (tensors, models)
    ]
    if kinds[0] != kinds[1]:
        raise InputError(f"{path.name} does not hold a preflop file's arrays, with their shapes and types")
    added = tensors.pop("added")
    book = Book(**tensors)
    nodes = len(book.rows)
    if not (
        added.shape == ADDED_SHAPE
        and np.isfinite(added).all()
        and 0 < 2 * len(book.depths) <= nodes == len(book.multiples) == len(book.first_children) - 1
        and ((book.first_children >= 0) & (book.first_children <= nodes)).all()
        and ((book.rows >= -1) & (book.rows < len(book.mixes))).all()
        and book.mixes.any(axis=1).all()
    ):
        raise InputError(f"{path.name} has arrays that do not fit together")
    return Preflop(origin, added, book)


def write_preflop(preflop: Preflop, path: Path) -> None:
    tensors = preflop.book._asdict() | {"added": preflop.added}
    write_tensor_file(path, "preflop file", FORMAT_VERSION, preflop.origin, tensors)
