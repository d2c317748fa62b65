"""Players and hands in the test database; a real server; a real browser."""

import shutil

import pytest
from django.core.cache import cache
from django.utils import timezone

from benchmarks.rig.server import Server
from play.accounts.access import PASSWORD_BACKEND
from play.compute.capacity import WAITS, Priority, capacity
from play.compute.turns import Turn, Turns
from play.hands.signals import hand_finished
from play.models import Hand, Player
from play.review.models import Entry
from play.web.limits import limiter
from tests.play.database import execute

# Drawing animations without a GPU is slow, so only the phone has them.
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
PHONE = {
    "viewport": {"width": 390, "height": 740},
    "is_mobile": True,
    "has_touch": True,
    "device_scale_factor": 2,
}
# Tests play far faster than people, and all come from one address.
ROOMY = {"BLUFFR_MESSAGES_PER_SECOND": "10000", "BLUFFR_GUESTS_PER_HOUR": "100000", "BLUFFR_WORKERS": "1"}
BROWSER_PATIENCE = 60_000  # milliseconds


@pytest.fixture(autouse=True)
def _isolated(monkeypatch):
    cache.clear()
    limiter().storage.reset()
    monkeypatch.setattr(capacity, "turns", Turns(2))


@pytest.fixture
def player(db):
    return Player.objects.create_user("ada", password="a long password")


@pytest.fixture
def stranger(db):
    return Player.objects.create_user("bob", password="another password")


@pytest.fixture
def signed_in(client, player):
    client.force_login(player, PASSWORD_BACKEND)
    return client


@pytest.fixture
def administrator(client, db):
    client.force_login(Player.objects.create_superuser("root"), PASSWORD_BACKEND)
    return client


@pytest.fixture
def finished_hand(db):
    """Store a hand. By default the player raises on the button, and wins a checked-down pot."""

    def store(player, **fields):
        defaults = {
            "seat": 1,
            "stacks": [10000, 10000],
            "actions": [250, 0, 0, 0, 0, 0, 0, 0],
            "hole": "AhKd",
            "opponent_hole": "7c2d",
            "board": "As9d6h3cJs",
            "net": 250,
            "finished_at": timezone.now(),
        }
        hand = Hand.objects.create(player=player, **defaults | fields)
        hand_finished.send(Hand, hand=hand)
        return hand

    return store


@pytest.fixture
def patient_search(monkeypatch):
    """Neither compiling nor a busy machine may turn a search into a blueprint answer."""
    monkeypatch.setattr("engine.bot.decide.DEADLINE_SECONDS", 3600)
    monkeypatch.setattr("play.table.thinking.LONGEST_THOUGHT", 3600)


@pytest.fixture
def full_pool(monkeypatch):
    """Call this to have tables take every core for good."""

    def fill():
        for _ in range(capacity.turns.cores):
            capacity.turns.join(Turn(Priority.TABLE))
        for priority in Priority:
            monkeypatch.setitem(WAITS, priority, 0.01)

    return fill


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), ROOMY) as running:
        yield running
    assert "Traceback" not in running.log, running.log


_STOP_GRADING = f"""
    UPDATE {Entry._meta.db_table} SET grading = {Entry.Grading.NOT_ASKED}
    WHERE grading = {Entry.Grading.QUEUED}
"""


@pytest.fixture(autouse=True)
def _no_grading_left_over(request):
    """Or the shared server would spend the next tests' cores on grades that nobody looks at."""
    server = request.getfixturevalue("server") if "server" in request.fixturenames else None
    yield
    if server:
        execute(server, _STOP_GRADING)


@pytest.fixture
def ungraded(server):
    """The shared server grades none of this test's hands."""
    trigger = f"CREATE TRIGGER ungraded AFTER INSERT ON {Entry._meta.db_table} BEGIN {_STOP_GRADING}; END"
    execute(server, trigger)
    yield
    execute(server, "DROP TRIGGER ungraded")


@pytest.fixture
def start_server(tmp_path):
    """Start a server of the test's own, with these environment variables. Several share one home."""
    servers = []

    def start(**environment):
        servers.append(Server(tmp_path, ROOMY | environment))
        servers[-1].start()
        return servers[-1]

    yield start
    for running in servers:
        running.kill()


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop on this thread, so browser tests need files of their own."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=BROWSER_PATIENCE)
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, server):
    """Open a browser of a new visitor. A script error or a breach of the content policy fails the test."""
    contexts, problems = [], []

    def hear(message):
        # The browser also reports every refused request and lost connection, which tests cause on purpose.
        if message.type == "error" and not message.text.startswith(
            ("Failed to load resource", "WebSocket connection")
        ):
            problems.append(message.text)

    def open_page(phone=False, url=None):
        context = browser.new_context(base_url=url or server.url, **PHONE if phone else LAPTOP)
        context.set_default_timeout(BROWSER_PATIENCE)
        context.on("console", hear)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()
