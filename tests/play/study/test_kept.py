import csv

import pytest
from django.test import Client

from play.compute.runner import runner
from play.study import reports
from play.study.models import BoardReport
from play.study.views import saved
from tests.play.study.spots import POLARISED

pytestmark = pytest.mark.django_db

SHOVE = POLARISED | {"bets": "a", "simplify": "none"}


def report(client, at=""):
    return client.post(f"/study/reports/?at={at}", SHOVE)


def test_a_report_goes_on_from_its_stored_boards_and_downloads_as_csv(signed_in, monkeypatch):
    monkeypatch.setattr(reports, "_STORED_EVERY", 0.001)
    url = report(signed_in, at="1000").json()["url"]
    assert "IP after bet 10, over every river on Ks 9s 5d 2c" in signed_in.get(url).text
    runner.run_one()
    begun = signed_in.get(f"{url}rows/").json()
    assert (begun["state"], 0 < begun["solved"] < begun["of"]) == ("running", True)
    runner.run_all()
    rows = {row["board"]: row for row in csv.DictReader(signed_in.get(f"{url}csv/").text.splitlines())}
    assert len(rows) == 48
    assert (rows["2h"]["texture"], float(rows["2h"]["call"])) == (
        "pairs the board",
        pytest.approx(0.5, abs=0.05),
    )
    assert float(rows["2h"]["ip_equity"]) == pytest.approx(1 / 3, abs=0.03)


def test_reports_are_limited_and_can_be_cancelled(signed_in):
    assert "betting is over" in report(signed_in, at="0,0").json()["error"]
    assert "no action 7" in report(signed_in, at="7").json()["error"]
    first, second, third = (report(signed_in).json() for _ in range(3))
    assert "2 of your reports are under way" in third["error"]
    signed_in.post(f"{first['url']}cancel/")
    signed_in.post(f"/study/saved/reports/{second['id']}/delete/")
    runner.run_all()
    assert list(BoardReport.objects.values_list("state", "rows")) == [("cancelled", [])]


def test_a_range_is_kept_under_a_name_that_stays_text(signed_in, monkeypatch):
    monkeypatch.setattr(saved, "MOST_RANGES", 1)
    assert "Cannot read" in signed_in.post("/study/saved/ranges/", {"name": "x", "text": "QX"}).text
    named = signed_in.post("/study/saved/ranges/", {"name": "<b>Top</b>", "text": "KK+, AKs@50"}).json()
    assert signed_in.get(f"/study/saved/ranges/{named['id']}/").json() == {"text": "AA,AKs:0.5,KK"}
    for page in ("/study/", "/study/saved/"):
        assert "&lt;b&gt;Top" in signed_in.get(page).text
    assert "keep 1 ranges" in signed_in.post("/study/saved/ranges/", {"name": "x", "text": "QQ"}).text
    signed_in.post(f"/study/saved/ranges/{named['id']}/delete/")
    assert "Top" not in signed_in.get("/study/saved/").text


def test_what_is_kept_is_its_owners_alone(signed_in, player, stranger):
    solve = player.named_solves.create(name="Secret", address="at=")
    named = player.named_ranges.create(name="Secret", text="AA", combinations=6)
    made, other = report(signed_in).json(), Client()
    other.force_login(stranger)
    kept = {"solves": solve.pk, "ranges": named.pk, "reports": made["id"]}
    reads = [made["url"] + part for part in ("", "rows/", "csv/")]
    reads += [f"/study/saved/solves/{solve.pk}/", f"/study/saved/ranges/{named.pk}/"]
    changes = [
        f"{made['url']}cancel/",
        *(f"/study/saved/{kind}/{number}/delete/" for kind, number in kept.items()),
    ]
    assert {signed_in.get(path).status_code for path in reads} == {200}
    for client in (other, Client()):
        assert {client.get(path).status_code for path in reads} == {404}
        assert {client.post(path).status_code for path in changes} == {404}
        assert "Secret" not in client.get("/study/saved/").text
