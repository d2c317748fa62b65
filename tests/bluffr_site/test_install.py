"""Bluffr as users install it. Only its dependencies are borrowed from the test environment."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from benchmarks.rig.server import Server
from engine.folders import PROJECT_ROOT
from tests.play.client import TableClient

PARTS = ["blueprints", "bluffr_site", "docs", "engine", "play", "static", "templates"]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for part in PARTS:
        shutil.copytree(PROJECT_ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PROJECT_ROOT / name, folder)
    return folder


def wheel(source, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, source)
    return next(folder.glob("*.whl"))


def git_url(source):
    settings = ("user.name=test", "user.email=test@example.com", "commit.gpgsign=false", "core.compression=0")
    run("git", "init", cwd=source)
    for setting in settings:
        run("git", "config", *setting.split("="), cwd=source)
    for arguments in (["add", "."], ["commit", "-m", "Test"]):
        run("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def packages_of(environment):
    return Path(sysconfig.get_path("purelib", "venv", {"base": environment}))


@pytest.fixture(scope="module")
def environment(source, tmp_path_factory):
    """With Bluffr installed from its git URL."""
    environment = tmp_path_factory.mktemp("environment")
    venv.create(environment, symlinks=True)
    (packages_of(environment) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run(environment / "bin/python", "-m", "pip", "install", *options, git_url(source))
    return environment


def test_a_wheel_holds_the_very_files_that_the_git_url_installs(source, environment, tmp_path):
    packages = packages_of(environment)
    with zipfile.ZipFile(wheel(source, tmp_path)) as built:
        names = {name for name in built.namelist() if not name.endswith("/RECORD")}
        assert [name for name in names if built.read(name) != (packages / name).read_bytes()] == []
    installed = {
        path.relative_to(packages).as_posix()
        for part in ("bluffr_site", "engine", "play")
        for path in (packages / part).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    assert installed == {name for name in names if ".dist-info/" not in name}


def test_an_installed_bluffr_serves_a_hand_from_any_folder(environment, tmp_path):
    home, packages = tmp_path, packages_of(environment)
    server = Server(home, {"PYTHONPATH": ""})
    server.program, server.working_folder = [str(environment / "bin/bluffr")], home
    with server, TableClient(server.url) as guest:
        guest.deal()
        guest.call_down()
        assert guest.state["totals"]["hands"] == 1
        for path in (
            "/static/js/live/page.js",
            "/settings/",
            "/hands/",
            "/practice/",
            "/model-card/",
            "/api/v1/docs",
        ):
            assert guest.http.get(path).status_code == 200
    assert str(packages) in server.manage("shell", "-c", "import play; print(play.__file__)")
    assert (home / "bluffr.sqlite3").exists()
    assert (home / "secret-key").exists()
