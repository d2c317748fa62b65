"""Waiting for the opponent's move: a search if a core can be had, and otherwise the blueprint's answer."""

import asyncio
import logging
import time

from engine.bot.answer import Answer
from play.compute.capacity import BusyError, Priority, WorkerLostError, capacity
from play.table import moves
from play.table.moves import Move, Question

# When most tables get the blueprint's answer at once, no table waits much longer for a search.
_SWAMPED_THOUGHT = 1.7  # seconds
LONGEST_THOUGHT = 10.0  # more seconds otherwise; a search that has a core gives up sooner by itself
# A move appears on a whole tick, which hides the microseconds by which one holding differs from another.
_TICK = 0.025  # seconds

logger = logging.getLogger(__name__)


async def think(question: Question) -> Move:
    started, answer, excuse = time.monotonic(), None, moves.UNFINISHED
    if question.wants_search:
        search = capacity.submit(
            Priority.TABLE,
            moves.decider(question, search=True),
            key=question.hand_id,
            brief=question.is_brief,
        )
        try:
            answer = await _in_time(asyncio.wrap_future(search))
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


async def _in_time(search: asyncio.Future[Answer]) -> Answer:
    await asyncio.wait([search], timeout=_SWAMPED_THOUGHT)
    return await asyncio.wait_for(search, 0 if capacity.turns.is_swamped else LONGEST_THOUGHT)
