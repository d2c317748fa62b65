import asyncio
import json
from dataclasses import replace

from bluffr_site import floods
from tests.bluffr_site.test_admission import run


def flood(messages, pause=0.0):
    """What a socket hears, and what its table gets, when the table answers nothing until the end."""

    async def session():
        arriving, heard, got, released = asyncio.Queue(), [], [], asyncio.Event()

        async def busy_table(scope, receive, send):
            await released.wait()
            while (event := await receive())["type"] == "websocket.receive":
                got.append(event["text"])

        async def send(event):
            heard.append(event.get("code") or json.loads(event["text"]))

        serving = asyncio.create_task(floods.limit_messages(busy_table)({}, arriving.get, send))
        for text in messages:
            arriving.put_nowait({"type": "websocket.receive", "text": text})
            await asyncio.sleep(pause)
        arriving.put_nowait({"type": "websocket.disconnect"})
        await asyncio.sleep(0.01)
        told_at_once = list(heard)
        released.set()
        await serving
        return told_at_once, got

    return run(session())


def test_a_burst_waits_in_no_more_room_than_a_refusal_needs():
    assert flood(["x" * 60_000] * 80) == ([], ["x" * 1025] * 80)


def test_messages_count_when_they_arrive_however_busy_the_table_is():
    (refusal, close_code), got = flood(["{}"] * 1000)
    assert (refusal["code"], close_code, got) == ("too_fast", 4429, [])
    assert refusal["error"].endswith("the limit is 40 a second")


def test_only_so_many_wait_even_within_the_rate(settings, monkeypatch):
    settings.LIMITS = replace(settings.LIMITS, messages_per_second=1)
    monkeypatch.setattr(floods, "_BURST", 1)
    (refusal, close_code), _ = flood(["{}"] * 2, pause=1.05)
    assert ("still waiting" in refusal["error"], close_code) == (True, 4429)
