"""The hands of the files that a command is given."""

import sys
from itertools import chain
from pathlib import Path

from engine.errors import InputError
from engine.histories.files import read_file
from engine.histories.record import HandRecord, Skipped


def read_records(files: list[Path]) -> list[HandRecord]:
    items = list(chain.from_iterable(map(read_file, files)))
    records, skips = (
        [one for one in items if not isinstance(one, Skipped)],
        [one for one in items if isinstance(one, Skipped)],
    )
    if not records:
        raise InputError(
            f"{skips[0].file}, line {skips[0].line}: {skips[0].reason}" if skips else "no hands found"
        )
    for skip in skips:
        print(f"skipped {skip.file}, line {skip.line}: {skip.reason}", file=sys.stderr)
    return records
