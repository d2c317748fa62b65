import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from bluffr_site import admission
from play.compute.capacity import capacity
from play.table.refusals import TOO_BUSY


def run(coroutine):
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def slow_site(scope, receive, send):
    await asyncio.sleep(0.05)
    await send({"status": 200})


async def visit(application, kind, path):
    """The status of a page, or the close code of a socket."""
    events = asyncio.Queue()
    await application({"type": kind, "path": path}, lambda: asyncio.sleep(0), events.put)
    sent = [events.get_nowait() for _ in range(events.qsize())]
    return sent[0].get("status") or sent[-1]["code"]


def test_a_rush_on_the_table_is_asked_to_come_back_and_other_pages_are_not(monkeypatch):
    monkeypatch.setattr(admission, "_PATIENCE", 0.001)

    async def rush():
        site = admission.admit(slow_site)
        statuses = await asyncio.gather(*(visit(site, "http", path) for path in ["/"] * 6 + ["/healthz"]))
        return *statuses, await visit(site, "http", "/")

    assert run(rush()) == (200, 200, 200, 200, 503, 503, 200, 200)


def test_no_socket_is_let_in_while_the_tables_are_far_behind():
    async def fall_behind_and_catch_up():
        site, release = admission.admit(slow_site), threading.Event()
        backlog = asyncio.gather(*(capacity.deal(release.wait, 30) for _ in range(100)))
        await asyncio.sleep(0)
        during = await visit(site, "websocket", "/ws/table/")
        release.set()
        await backlog
        return during, await visit(site, "websocket", "/ws/table/")

    assert run(fall_behind_and_catch_up()) == (TOO_BUSY, 200)


def test_a_rush_of_handshakes_is_answered_and_open_sockets_hold_no_turn(monkeypatch):
    monkeypatch.setattr(admission, "_PATIENCE", 0.001)

    async def rush():
        leave, answered = asyncio.Event(), asyncio.Semaphore(0)

        async def staying_site(scope, receive, send):
            await slow_site(scope, receive, send)
            answered.release()
            await leave.wait()

        site = admission.admit(staying_site)
        first = asyncio.gather(*(visit(site, "websocket", "/ws/table/") for _ in range(6)))
        for _ in range(4):
            await answered.acquire()
        later = asyncio.create_task(visit(site, "websocket", "/ws/table/"))
        await asyncio.wait_for(answered.acquire(), 30)
        leave.set()
        return *await first, await later

    assert run(rush()) == (200, 200, 200, 200, TOO_BUSY, TOO_BUSY, 200)
