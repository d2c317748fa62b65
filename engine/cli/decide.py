"""`bluffr decide`"""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from engine.blueprint.file import load_blueprint
from engine.bot.request import REQUEST_LIMIT, answer_request, parse_request
from engine.cli.common import JsonOption
from engine.errors import InputError
from engine.game.dice import derive_seed
from engine.text import open_text, printed


def command(
    file: Annotated[
        Path | None, typer.Argument(help="One JSON request to a line.", show_default="standard input")
    ] = None,
    blueprint: Annotated[
        Path | None, typer.Option(help="A blueprint file.", show_default="the shipped one")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**63 - 1, help="For requests that have no seed of their own.")
    ] = None,
    _as_json: JsonOption = False,
) -> None:
    """Answer decisions: one JSON request to a line in, one JSON answer to a line out."""
    loaded = load_blueprint(blueprint)
    for number, line in enumerate(_lines(file)):
        try:
            if len(line.encode()) > REQUEST_LIMIT:
                raise InputError(f"the request is larger than the limit of {REQUEST_LIMIT:,} bytes")
            request = parse_request(line)
            if request.seed is None and seed is not None:
                request.seed = derive_seed(seed, number)
            reply = answer_request(request, loaded).model_dump_json()
        except InputError as error:
            reply = json.dumps({"error": str(error)})
        print(reply, flush=True)


def _lines(file: Path | None) -> Iterator[str]:
    """Each line that is not blank, as it arrives. One past the limit is cut short just beyond it."""
    try:
        raw = sys.stdin.buffer if file is None or str(file) == "-" else file.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    assert isinstance(raw, io.BufferedReader)
    with open_text(raw) as text:
        while line := text.readline(REQUEST_LIMIT + 2):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(REQUEST_LIMIT)
            if (line := printed(line)).strip():
                yield line.removesuffix("\n")
