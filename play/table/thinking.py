"""Waiting for the opponent's move: a search if a core can be had, and otherwise the blueprint's answer."""

import asyncio
import logging
import time

from play.compute.capacity import BusyError, Priority, WorkerLostError, capacity
from play.table import moves
from play.table.moves import Move, Question

LONGEST_THOUGHT = 12.0  # seconds: a wait for a core, and then a search's own deadline
# When most tables get the blueprint's answer at once, no table waits much longer for a search.
_SWAMPED_THOUGHT = 1.7  # seconds
# A move appears on a whole tick, which hides the microseconds by which one holding differs from another.
_TICK = 0.025  # seconds

logger = logging.getLogger(__name__)


async def think(question: Question) -> Move:
    started, answer, excuse = time.monotonic(), None, moves.UNFINISHED
    if question.wants_search:
        patience = _SWAMPED_THOUGHT if capacity.turns.is_swamped else LONGEST_THOUGHT
        search = capacity.submit(
            Priority.TABLE,
            moves.decider(question, search=True),
            key=question.hand_id,
            brief=question.is_brief,
        )
        try:
            answer = await asyncio.wait_for(asyncio.wrap_future(search), patience)
        except (BusyError, TimeoutError):
            excuse = moves.TOO_BUSY
        except WorkerLostError:
            excuse = moves.FAILED
        except Exception:
            # The same search would fail again, and the hand could never end.
            logger.exception("The search failed in hand %d", question.hand_id)
            excuse = moves.FAILED
    move = await capacity.deal(moves.choose_move, question, answer, excuse)
    await asyncio.sleep(-(time.monotonic() - started) % _TICK)
    return move
