"""The value network's file. docs/network.md describes the format."""

from datetime import datetime
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel, Field

from engine.errors import InputError
from engine.folders import shipped_folder
from engine.network.layers import SHAPES, Weights
from engine.network.leaves import ValueNetwork
from engine.tensor_file import read_tensor_file, write_tensor_file

KIND, FORMAT_VERSION = "value network", 1
SIZE_LIMIT = 2_000_000  # bytes
SHIPPED_NAME = "turn-network-v1.safetensors"


class NetworkOrigin(BaseModel):
    """How the file was made."""

    flops: int = Field(ge=0)
    turn_solves: int = Field(ge=0)
    rounds: int = Field(ge=0)
    seed: int
    core_seconds: float = Field(ge=0, allow_inf_nan=False)
    held_out_error: float = Field(ge=0, allow_inf_nan=False)  # pots
    created: datetime


@cache
def load_network() -> ValueNetwork:
    return ValueNetwork(read_network(shipped_folder() / SHIPPED_NAME)[1])


def read_network(path: Path) -> tuple[NetworkOrigin, Weights]:
    """Read a file and check all of it, since kernels trust its shapes."""
    origin, tensors = read_tensor_file(path, KIND, FORMAT_VERSION, NetworkOrigin, SIZE_LIMIT)
    wanted = {
        name: (np.dtype(np.float32), shape) for name, shape in zip(Weights._fields, SHAPES, strict=True)
    }
    if {name: (own.dtype, own.shape) for name, own in tensors.items()} != wanted:
        raise InputError(f"{path.name} does not hold a {KIND}'s arrays, with their shapes and types")
    if not all(np.isfinite(own).all() for own in tensors.values()):
        raise InputError(f"{path.name} has weights that are not numbers")
    return origin, Weights(**tensors)


def write_network(origin: NetworkOrigin, weights: Weights, path: Path) -> None:
    write_tensor_file(path, KIND, FORMAT_VERSION, origin, weights._asdict())
