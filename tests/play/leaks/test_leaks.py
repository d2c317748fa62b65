import io
import json
import zipfile
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.rules import CALL, FOLD
from engine.game.view import Public
from engine.modelling.fitting import fit_player
from engine.solver.locks import edits_by_node, locked_mix
from play.accounts.access import PASSWORD_BACKEND
from play.compute.runner import runner
from play.leaks.links import drill_address, study_address
from play.leaks.models import LeakReport
from play.review import importing
from play.review.background import wake
from play.review.removal import delete_account, remove_upload
from play.study.forms import SpotForm
from play.table.service import find_table
from tests.engine.leaks.players import FOLDS_BLINDS, RIVAL, hands_of, history
from tests.play.routes import body_of
from tests.play.table.seat import Seat

ABOUT_THE_RIVAL = {"against": RIVAL, "site": "PokerStars"}


@pytest.fixture
def imported(player, settings, tmp_path):
    settings.BLUFFR_HOME = tmp_path
    upload = importing.accept(player, io.BytesIO(history(220).encode()), "hands.txt", "")
    importing.wait_for(upload, 60)
    return upload


@pytest.fixture
def report(signed_in, imported):
    assert signed_in.get("/leaks/", ABOUT_THE_RIVAL).context["state"] == "working"
    runner.run_all()
    return LeakReport.objects.get()


def test_a_newcomer_is_told_how_many_hands_are_needed(signed_in, player, finished_hand):
    finished_hand(player)
    finished_hand(player, kind="assisted")
    assert b"I need 199 more hands" in signed_in.get("/leaks/").content
    assert signed_in.get("/leaks/", {"hands": "all"}).status_code == 400
    assert signed_in.get("/leaks/", ABOUT_THE_RIVAL).status_code == 404


def test_a_report_is_its_owners_and_goes_with_their_hands(signed_in, player, stranger, imported, report):
    page = signed_in.get("/leaks/", ABOUT_THE_RIVAL).content.decode()
    assert "They fold" in page
    assert RIVAL not in page
    assert RIVAL in unescape(page)
    with zipfile.ZipFile(io.BytesIO(body_of(signed_in.get("/hands/data/download/")))) as archive:
        assert json.loads(archive.read("leaks.jsonl"))["findings"] == report.findings

    signed_in.force_login(stranger, PASSWORD_BACKEND)
    assert signed_in.get(f"/leaks/{report.pk}/progress/").status_code == 404
    assert signed_in.post(f"/leaks/{report.pk}/spar/").status_code == 404
    remove_upload(imported)
    assert not LeakReport.objects.exists()
    LeakReport.objects.create(player=player, subject="here")
    delete_account(player)
    assert not LeakReport.objects.exists()


def test_a_rival_plays_by_the_model_and_grades_show_both_losses(signed_in, player, report):
    seat = Seat(player)
    find_table(player.pk)
    with pytest.raises(InputError, match="no rival yet"):
        seat.send(type="prefer", opponent="rival")
    signed_in.post(f"/leaks/{report.pk}/spar/")
    report.delete()  # the table has its own copy
    first = seat.deal()
    seat.play(FOLD)
    second = seat.deal()
    seat.let_opponent_play()
    second.refresh_from_db()
    assert second.decisions[0]["source"] == "model"
    assert seat.state["hand"]["scene"]["seats"][1]["name"] == f"{RIVAL} (model)"

    wake()
    runner.run_all()
    (grade,) = signed_in.get(f"/hands/{first.pk}/grades/").json()["grades"]
    # Any two cards win by raising a big blind who folds this much.
    assert grade["rival"]["loss"] > 20
    assert grade["rival"]["name"] == RIVAL


def test_study_takes_a_models_locks_after_the_flop(blueprint):
    model = fit_player(blueprint, hands_of(FOLDS_BLINDS)).model
    checked_to = Public((10_000, 10_000), parse_cards("Td9d6h"), (250, CALL, CALL))
    fields = dict(parse_qsl(urlsplit(study_address(model, blueprint, checked_to)).fragment))
    form = SpotForm(
        fields | {"max_bets": 3, "keep_bets": 1, "keep_raises": 1, "accuracy": "1", "simplify": "none"}
    )
    assert form.is_valid(), form.errors
    spot, edits = form.spot, edits_by_node(form.tree, form.spot.board, form.spot.locks, 100)
    assert {form.tree.node(line).betting.actor for line in edits} == {0}
    node, weights = form.tree.node((CALL, 375)), spot.live_ranges[0]
    locked = locked_mix(node, spot.board, edits[node.line], 100, None)
    facing = Public(checked_to.stacks, checked_to.board, (*checked_to.actions, 375))
    modelled = model.mix_on(node.actions, blueprint, facing)
    assert np.average(locked.chances(FOLD), weights=weights) == pytest.approx(
        np.average(modelled.chances(FOLD), weights=weights), abs=0.05
    )


def test_a_leak_is_drilled_at_the_nearest_depth():
    assert drill_address("vs-c-bet", 55) == "/train/drill/?kind=vs-c-bet&depth=60"
    assert drill_address("open", 9.5) == "/train/drill/?kind=push-fold&seat=button&depth=10"
