"""What a server does before and just after it starts to listen."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import get_resolver
from filelock import FileLock

from engine.cli.common import progress
from engine.errors import InputError
from play.compute.allocator import give_back_free_memory, share_one_heap
from play.web import disk

_OPEN_FILES = 10_240  # a socket is a file, and some systems begin by allowing 256

logger = logging.getLogger(__name__)


def tune_process() -> None:
    share_one_heap()
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


@contextmanager
def naming_storage_faults() -> Iterator[None]:
    """A full disk or an unusable database is no fault in the code, so it gets one line."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        if disk.is_full() or disk.is_out_of_room(error):
            raise InputError(f"the disk is full: make room for {settings.BLUFFR_HOME}") from error
        if isinstance(error, OSError):
            raise InputError(
                f"cannot use {error.filename or settings.BLUFFR_HOME}: {error.strerror}"
            ) from error
        raise InputError(
            f"cannot use the database {settings.DATABASES['default']['NAME']}: {error}"
        ) from error


@naming_storage_faults()
def migrate() -> None:
    with FileLock(settings.BLUFFR_HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@naming_storage_faults()
def warm_up() -> None:
    """Compile or load all that a hand needs, so that no player waits for it."""
    from play.table.rehearsal import REHEARSALS, start_workers
    from play.versions.adding import register_shipped

    steps = len(REHEARSALS) + 1
    with progress("Getting ready (the first start compiles, for a minute or two)", steps) as report:
        register_shipped()
        _report_a_damaged_blueprint()
        workers = start_workers()  # Numba compiles on one core, so a worker does the solver meanwhile
        get_resolver().url_patterns  # noqa: B018
        for done, rehearse in enumerate([*REHEARSALS, workers.wait_until_started], 1):
            rehearse()
            report(done)
    connection.close()
    # Numba leaves a great many objects for good; a collection that walked them would stall every socket.
    gc.collect()
    gc.freeze()
    give_back_free_memory()
    gc.enable()


def _report_a_damaged_blueprint() -> None:
    """The server starts all the same, since the repair is made in its admin."""
    from play.versions.blueprints import UnreadableBlueprintError, live_blueprint

    try:
        live_blueprint()
    except UnreadableBlueprintError as error:
        logger.error("Bluffr cannot play: %s. At /admin/, upload it again or make another live", error)


def start_apps() -> None:
    """Call `start` in each of our apps that has a `startup` module, on a thread of its own."""
    for app in apps.get_app_configs():
        if app.name.startswith("play") and find_spec(module := f"{app.name}.startup"):
            threading.Thread(target=_start_app, args=[module], name=module, daemon=True).start()


def _start_app(module: str) -> None:
    try:
        import_module(module).start()
    except Exception:
        logger.exception("%s failed", module)
    finally:
        connection.close()
