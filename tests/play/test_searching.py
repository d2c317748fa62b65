import asyncio
import os
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from engine.jobs.pool import Pool
from play import searching


def test_a_swamped_server_searches_less_and_keeps_no_table_waiting(monkeypatch):
    pool, release = Pool(3), threading.Event()
    monkeypatch.setattr(searching, "shared_pool", lambda: pool)
    monkeypatch.setattr(searching, "_refused_at", deque([time.monotonic() + 3600], 10))

    def search():
        return release.wait(30) and os.nice(0)

    async def ask():
        running = [asyncio.ensure_future(searching.search_for_table(search)) for _ in range(2)]
        await asyncio.sleep(0)
        third = await searching.search_for_table(lambda: "searched")
        release.set()
        return third, await asyncio.gather(*running)

    with ThreadPoolExecutor() as thread:
        third, priorities = thread.submit(asyncio.run, ask()).result()
    assert third is None
    assert priorities == [min(os.nice(0) + 5, 19) if sys.platform == "linux" else os.nice(0)] * 2
