"""Bluffr as users install it. Only its dependencies are borrowed from the test environment."""

import shutil
import subprocess
import sys
import sysconfig
import venv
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


def git_url(source, folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_bluffr_serves_a_hand_from_any_folder(package, source, tmp_path):
    environment, home = tmp_path / "environment", tmp_path / "home"
    home.mkdir()
    venv.create(environment, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile"]
    run(environment / "bin/python", "-m", "pip", "install", *options, package(source, tmp_path))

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
