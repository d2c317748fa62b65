"""What a player is told when something goes wrong."""

import logging

from engine.errors import InputError
from play.table.refusals import ErrorCode, TableError
from play.versions.blueprints import UnreadableBlueprintError
from play.web import disk

logger = logging.getLogger(__name__)


def explain(error: Exception, player_id: int) -> TableError:
    """A fault of the server's own is logged too."""
    if isinstance(error, TableError):
        return error
    if isinstance(error, UnreadableBlueprintError):
        logger.error("Cannot play: %s", error)
        return TableError(
            ErrorCode.NO_BLUEPRINT, "Bluffr cannot play until an administrator repairs its blueprint"
        )
    if isinstance(error, InputError):
        return TableError(ErrorCode.NOT_ALLOWED, str(error))
    logger.error("Trouble at the table of player %d", player_id, exc_info=error)
    if disk.is_full():
        return TableError(
            ErrorCode.DISK_FULL, "the server's disk is full; the hand is safe, and waits for room"
        )
    return TableError(ErrorCode.TROUBLE, "the server had trouble; the hand is safe, so try again")
