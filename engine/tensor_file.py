"""Bluffr's binary files: safetensors with a kind, a format version, a checksum and a JSON description.

Reading one runs no code from it.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError, safe_open

from engine.errors import InputError, first_complaint

Description = TypeVar("Description", bound=BaseModel)
Tensors = dict[str, NDArray[Any]]


def write_tensor_file(path: Path, kind: str, version: int, description: BaseModel, tensors: Tensors) -> None:
    """Replace the file in one step, so that a kill leaves either the old one or the new."""
    text = description.model_dump_json()
    metadata = {
        "kind": f"bluffr {kind}",
        "format": str(version),
        "description": text,
        "sha256": _checksum(text, tensors),
    }
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(safetensors.numpy.save(tensors, metadata))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def read_tensor_file(
    path: Path, kind: str, version: int, model: type[Description], limit: int
) -> tuple[Description, Tensors]:
    """Read a file of at most `limit` bytes, or raise InputError with the reason."""
    try:
        with path.open("rb") as raw:
            if os.fstat(raw.fileno()).st_size > limit:
                raise InputError(f"{path.name} is larger than the limit of {limit:,} bytes for a {kind}")
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            if metadata.get("kind") != f"bluffr {kind}":
                raise InputError(f"{path.name} is not a Bluffr {kind}")
            if (found := metadata.get("format", "")[:20]) != str(version):
                raise InputError(
                    f"{path.name} has {kind} format {found!r}, and this Bluffr reads format {version}"
                )
            tensors = {name: file.get_tensor(name) for name in list(file.keys())}
    except OSError as error:
        raise InputError(f"cannot read the {kind} {path}: {error.strerror or error}") from error
    except (SafetensorError, TypeError, AttributeError) as error:  # the last two: a type that NumPy lacks
        raise InputError(f"{path.name} is cut short or is not a Bluffr {kind}") from error

    text = metadata.get("description", "")
    if metadata.get("sha256") != _checksum(text, tensors):
        raise InputError(f"{path.name} is damaged: its checksum does not match")
    try:
        return model.model_validate_json(text), tensors
    except ValidationError as error:
        raise InputError(f"{path.name} has a bad description: {first_complaint(error)}") from error


def _checksum(description: str, tensors: Mapping[str, NDArray[Any]]) -> str:
    digest = hashlib.sha256(description.encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(json.dumps([name, tensor.dtype.name, tensor.shape]).encode())
        digest.update(np.ascontiguousarray(tensor).data)
    return digest.hexdigest()
