import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from engine.blueprint.file import load_blueprint, shipped_blueprints
from engine.cards.equity_table import load_equity_table

# The same examples on every run, and no deadline, because a first call may compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that tests start and interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Workers take files in this order. Neighbours at the top need different kernels, so that on a cold cache
# two workers seldom compile the same one. Tests that start servers come next, and quick ones fill the end.
FIRST = (
    "tests/engine/opponents/test_styles.py",
    "tests/engine/solver/test_solver.py",
    "tests/engine/arena/test_registry.py",
    "tests/engine/blueprint/test_hardening.py",
    "tests/engine/blueprint/",
    "tests/engine/cli/test_train.py",
    "tests/engine/opponents/",
    "tests/engine/bot/",
    "tests/engine/search/",
    "tests/bluffr_site/",
    "tests/releases/",
    "tests/benchmarks/",
    "tests/engine/jobs/",
    "tests/play/",
)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in FIRST])


@pytest.fixture(scope="session")
def equity_table():
    return load_equity_table()


@pytest.fixture(scope="session")
def blueprint():
    return load_blueprint()


@pytest.fixture(scope="session", params=shipped_blueprints(), ids=lambda path: path.stem)
def each_blueprint(request):
    return load_blueprint(request.param)


@pytest.fixture(scope="session")
def bluffr_command():
    return [sys.executable, "-c", "from bluffr_site.cli import main; main()"]


@pytest.fixture(scope="session")
def run_bluffr(bluffr_command):
    def run(*arguments, stdin=""):
        command = [*bluffr_command, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=600, check=False)

    return run
