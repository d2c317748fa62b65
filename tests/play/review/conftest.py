import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from play.review import importing
from play.review.reading import ReadHand
from tests.play.routes import body_of


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.BLUFFR_HOME = tmp_path
    yield
    while importing._running:
        importing._running.popitem()[1].file.close()


@pytest.fixture
def upload(signed_in):
    def send(content, name="hands.txt", **fields):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        return signed_in.post("/hands/import/", {"files": file, **fields}, follow=True)

    return send


@pytest.fixture
def store(player, monkeypatch):
    """Import these records, as if a file held them."""

    def run(*records):
        with monkeypatch.context() as patch:
            patch.setattr(importing, "read_hands", lambda *_: map(ReadHand, records))
            importing.wait_for(importing.accept(player, io.BytesIO(b"hands"), "records.txt", ""), 60)
        return list(player.entries.order_by("pk"))[-len(records) :]

    return run


@pytest.fixture
def listed(signed_in):
    """The numbers of the hands on a page of the list."""
    return lambda **query: [entry.pk for entry in signed_in.get("/hands/", query).context["entries"]]


@pytest.fixture
def download(signed_in):
    return lambda address, **query: body_of(signed_in.get(address, query))
