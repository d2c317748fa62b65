"""On Ctrl-C or SIGTERM: take nobody new, say goodbye, finish what was begun, leave the database whole."""

import asyncio
import logging
import os
import sys
from typing import Any, NoReturn

from daphne.server import Server
from django.db import Error, connection
from twisted.internet.defer import Deferred

RESTARTING = 4503  # the close code; a browser connects again by itself

_GRACE = 5  # seconds for requests that have begun

logger = logging.getLogger(__name__)


class GracefulServer(Server):  # type: ignore[misc]
    """daphne's own shutdown cancels every request and socket at once."""

    port: Any  # Twisted's, once it listens

    def run(self) -> NoReturn:
        super().run()
        try:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:
                    cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            connection.close()
        except Error as error:
            logger.warning("The latest changes stay in the database's -wal file, so keep that too: %s", error)
        logger.info("Stopped")
        sys.stdout.flush()
        # A kernel cannot be interrupted, and an ordinary exit would free its arrays under it.
        os._exit(0)

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        from play.table.room import room

        logger.info("Stopping; hands in progress will wait")
        self.port.stopListening()
        await room.close_all(RESTARTING)
        if tasks := [
            task for each in self.connections.values() if (task := each.get("application_instance"))
        ]:
            await asyncio.wait(tasks, timeout=_GRACE)
