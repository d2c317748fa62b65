import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile

from play.review import background, importing


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path, monkeypatch):
    """Background work runs only where a test calls it, since no other thread sees the test's rows."""
    settings.BLUFFR_HOME = tmp_path
    monkeypatch.setattr(background, "_scheduled", True)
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
def listed(signed_in):
    """The numbers of the hands on a page of the list."""
    return lambda **query: [entry.pk for entry in signed_in.get("/hands/", query).context["entries"]]


@pytest.fixture
def download(signed_in):
    @async_to_sync
    async def collect(response):
        return b"".join([piece async for piece in response.streaming_content])

    return lambda address, **query: collect(signed_in.get(address, query))
