import stat

import pytest
from django.core.management import call_command

from benchmarks.rig.server import Server
from bluffr_site.environment import read_limits, read_switch, secret_key
from engine.errors import InputError


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = secret_key(tmp_path)
    assert len(key) >= 50
    assert secret_key(tmp_path) == key
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


@pytest.mark.parametrize("text", ["0", "-1", "many", "1.5"])
def test_a_bad_limit_is_named(monkeypatch, text):
    monkeypatch.setenv("BLUFFR_SOCKETS", text)
    with pytest.raises(InputError, match="BLUFFR_SOCKETS"):
        read_limits()


def test_a_misspelt_switch_is_not_taken_for_off(monkeypatch):
    monkeypatch.setenv("BLUFFR_TLS_PROXY", "ture")
    with pytest.raises(InputError, match="BLUFFR_TLS_PROXY"):
        read_switch("BLUFFR_TLS_PROXY")


def test_behind_a_proxy_the_deployment_check_is_clean(tmp_path):
    printed = Server(tmp_path, {"BLUFFR_TLS_PROXY": "1"}).manage(
        "check", "--deploy", "--fail-level", "WARNING"
    )
    assert "no issues (0 silenced)" in printed


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
