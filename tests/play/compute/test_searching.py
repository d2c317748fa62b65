import asyncio
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

from engine.jobs.pool import Pool
from play.compute import searching


def test_a_swamped_server_searches_less_and_keeps_no_table_waiting(monkeypatch):
    pool, release = Pool(3), threading.Event()
    monkeypatch.setattr(searching, "shared_pool", lambda: pool)
    monkeypatch.setattr(searching, "_refused_at", deque([time.monotonic() + 3600], 10))

    def search():
        return release.wait(30)

    async def ask():
        running = asyncio.ensure_future(searching.search_for_table(search, is_behind=False))
        await asyncio.sleep(0)
        second = await searching.search_for_table(lambda: "searched", is_behind=False)
        release.set()
        return await running, second

    with ThreadPoolExecutor() as thread:
        assert thread.submit(asyncio.run, ask()).result() == (True, None)


def test_no_search_starts_while_the_dealing_is_behind(monkeypatch, patient_search):
    monkeypatch.setattr(searching, "_refused_at", deque([float("-inf")], 10))

    def ask(is_behind):
        with ThreadPoolExecutor() as thread:
            return thread.submit(
                asyncio.run, searching.search_for_table(lambda: "searched", is_behind)
            ).result()

    assert (ask(is_behind=False), ask(is_behind=True)) == ("searched", None)
