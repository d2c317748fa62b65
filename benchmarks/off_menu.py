"""Train a CFR bot whose every bet size is off the blueprint's menu: `python -m benchmarks.off_menu FILE`.

Then play it with `bluffr match --opponent bluffr-blueprint-gto:blueprint=FILE`.
"""

from pathlib import Path

import typer

from engine.blueprint.abstraction import ABSTRACTIONS, V3
from engine.blueprint.export import export_blueprint
from engine.blueprint.file import write_blueprint
from engine.blueprint.training import start_training, train_locally

# Each size is about midway between two of v4's, where translation errs most. It trains at one depth only.
OFF_MENU = V3.model_copy(
    update={"first_sizes": (0.41, 0.97, 1.6), "reraise_sizes": (0.72,), "stacks": (100,)}
)


def main(out: Path, iterations: int = 800_000) -> None:
    ABSTRACTIONS["off-menu"] = OFF_MENU
    training = start_training("off-menu", seed=0)
    for _ in train_locally(training, threads=1, until=iterations):
        pass
    write_blueprint(export_blueprint(training, "off-menu"), out)


if __name__ == "__main__":
    typer.run(main)
