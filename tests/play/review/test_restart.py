import time

from engine.histories.pokerstars_writer import write_hand
from tests.engine.histories.samples import random_record
from tests.play.client import TableClient

PATIENCE = 300  # seconds


def test_a_killed_server_finishes_its_import_and_its_grading_unasked(start_server):
    server = start_server(BLUFFR_GRADED_IMPORTS_PER_DAY="4")
    text = "".join(write_hand(random_record(seed, short=False)) for seed in range(2000))
    with TableClient(server.url) as client:
        client.http.get("/hands/import/")
        form = {"csrfmiddlewaretoken": client.http.cookies["csrftoken"]}
        # Several files share the time that the page waits, so the long one has hardly begun.
        files = [("files", ("hands.txt", text))] + [("files", ("empty.txt", " "))] * 9
        client.http.post("/hands/import/", data=form, files=files)
        client.http.post("/hands/grade/?street=preflop&position=button", data=form)
        server.kill()
        assert any(len(path.name) == 32 for path in (server.folder / "imports").iterdir())

        server.start()
        deadline = time.monotonic() + PATIENCE
        while (
            "2,000 hands." not in (page := client.http.get("/hands/?sort=-grade").text) or "Grading:" in page
        ):
            assert time.monotonic() < deadline, server.log
            time.sleep(1)
    assert page.count('class="badge mark-') == 4
