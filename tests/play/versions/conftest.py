import pytest
from django.urls import reverse

from play.versions import adding
from play.versions.models import Version
from tests.play.versions.blueprint_files import write_file


@pytest.fixture
def home(settings, tmp_path):
    settings.BLUFFR_HOME = tmp_path / "home"
    settings.BLUFFR_HOME.mkdir()
    return settings.BLUFFR_HOME


@pytest.fixture
def ship(db, home, tmp_path, monkeypatch):
    """Stand in for a release of Bluffr that ships these files, the first being its default."""

    def release(*paths):
        monkeypatch.setattr(adding, "shipped_blueprints", lambda: list(paths))
        monkeypatch.setattr(adding, "default_blueprint_path", lambda: paths[0])
        adding.register_shipped()

    return release


@pytest.fixture
def first(ship, tmp_path):
    """The live version, which came with Bluffr and always calls."""
    ship(write_file(tmp_path, "first"))
    return Version.objects.get()


@pytest.fixture
def second(first, tmp_path):
    """An uploaded version that always raises."""
    return adding.add_upload([write_file(tmp_path, "second", raises=True).read_bytes()], "root")


@pytest.fixture
def press(administrator):
    """Press a button on a version's page, and give the page that follows."""

    def post(button, version):
        address = reverse("admin:versions_version_act", args=[version.pk])
        return administrator.post(address, {button: ""}, follow=True)

    return post
