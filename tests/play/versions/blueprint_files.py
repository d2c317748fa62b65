"""Small but complete blueprints whose play is easy to recognise."""

from datetime import UTC, datetime
from functools import cache

import numpy as np

from engine.blueprint.abstraction import V2
from engine.blueprint.file import Blueprint, Description, write_blueprint
from engine.blueprint.lines import CALL_SLOT, FIRST_SIZE_SLOT, build_lines, situation_shape
from engine.blueprint.policy import CERTAIN

SMALL = V2.model_copy(
    update={"max_bets": 3, "preflop_bands": (), "postflop_bands": ()}
    | {f"{street}_edges": (0.5,) for street in ("flop", "turn", "river")}
)


@cache
def _tables(abstraction, raises):
    lines = build_lines(abstraction)
    rows, entries = np.empty(situation_shape(lines), np.int32), []
    for street, band, aggressor, line in np.ndindex(rows.shape):
        rows[street, band, aggressor, line] = len(entries)
        mix = [0] * lines.widths[line]
        mix[FIRST_SIZE_SLOT if raises and len(mix) > FIRST_SIZE_SLOT else CALL_SLOT] = CERTAIN
        entries += mix * abstraction.group_counts[street]
    return rows, np.array(entries, np.uint8)


def make_blueprint(name="caller", raises=False, abstraction=SMALL):
    """It always calls, or else always raises by its smallest size."""
    description = Description(
        name=name,
        abstraction=abstraction,
        iterations=1234,
        situations=5678,
        seed=0,
        core_seconds=60,
        method="Written out",
        created=datetime(2026, 1, 2, tzinfo=UTC),
    )
    return Blueprint(description, *_tables(abstraction, raises))


def write_file(folder, name="caller", **options):
    path = folder / f"{len(list(folder.iterdir()))}.safetensors"
    write_blueprint(make_blueprint(name, **options), path)
    return path
