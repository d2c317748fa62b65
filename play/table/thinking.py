"""Waiting for the opponent's move."""

import asyncio
import time
from functools import partial

from play.compute.searching import search_for_table
from play.table.moves import Move, Question, choose_move
from play.table.threads import is_behind, on_quick_thread

# A move appears on a whole tick, which hides the microseconds by which one holding differs from another.
_TICK = 0.025  # seconds


async def think(question: Question) -> Move:
    started, move = time.monotonic(), None
    if question.wants_search:
        move = await search_for_table(partial(choose_move, question, True), is_behind())
    move = move or await on_quick_thread(choose_move, question, False)
    await asyncio.sleep(-(time.monotonic() - started) % _TICK)
    return move
