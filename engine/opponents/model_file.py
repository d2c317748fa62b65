"""A network as a small JSON file, which the browser reads too."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Doubles
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.opponents.choices import CHOICE_NAMES
from engine.opponents.features import FEATURE_NAMES
from engine.opponents.network import SHAPES, Network
from engine.text import read_text

FORMAT, VERSION = "bluffr-clone", 1

_SIZE_LIMIT = 256 * 1024  # bytes
_LARGEST_WEIGHT = 1e6
_DECIMALS = 5


def network_document(network: Network) -> dict[str, Any]:
    weights = {name: np.round(part, _DECIMALS).tolist() for name, part in network._asdict().items()}
    return {
        "format": FORMAT,
        "version": VERSION,
        "features": FEATURE_NAMES,
        "choices": CHOICE_NAMES,
    } | weights


def network_text(network: Network) -> str:
    return json.dumps(network_document(network), separators=(",", ":")) + "\n"


def save_network(network: Network, path: Path) -> None:
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.write_bytes(network_text(network).encode())
        try:
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def load_network(path: Path | None = None) -> Network:
    """Read a model file; Reggie's, unless a path is given."""
    path = path or shipped_folder() / "reggie.json"
    text = read_text(path, _SIZE_LIMIT)
    try:
        return parse_network(text)
    except InputError as error:
        raise InputError(f"cannot use {path}: {error}") from error


def parse_network(text: str) -> Network:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("it is not JSON") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("it is not a model file written by bluffr clone")
    version = document.get("version")
    if type(version) is not int or version != VERSION:
        raise InputError(f"it has version {version!r:.20}, and this Bluffr reads version {VERSION}")
    for key, names in (("features", FEATURE_NAMES), ("choices", CHOICE_NAMES)):
        if document.get(key) != list(names):
            raise InputError(f"its {key} are not the {len(names)} of version {VERSION}")
    return Network(
        *(_read_part(document, name, shape) for name, shape in zip(Network._fields, SHAPES, strict=True))
    )


def _read_part(document: dict[str, Any], name: str, shape: tuple[int, ...]) -> Doubles:
    if name not in document:
        raise InputError(f"{name} is missing")
    try:
        part = np.array(document[name])
    except ValueError as error:
        raise InputError(f"{name} has rows of different lengths") from error
    if part.shape != shape:
        raise InputError(f"{name} has shape {part.shape}, not {shape}")
    if part.dtype.kind not in "if" or not (np.abs(part) <= _LARGEST_WEIGHT).all():
        raise InputError(f"{name} must hold only numbers of at most {_LARGEST_WEIGHT:,.0f} in size")
    return part.astype(np.float64)
