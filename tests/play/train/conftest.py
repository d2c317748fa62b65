from datetime import timedelta

import pytest
from django.utils import timezone

from play.compute.runner import runner
from play.review.background import wake
from play.train import daily
from play.train.lessons import lesson_of
from play.train.models import Drill


def grade_all():
    wake()
    runner.run_all()


class Trainee:
    """Makes the drill page's requests, and runs the queue while it has to wait."""

    def __init__(self, client):
        self.client = client

    def post(self, address, **fields):
        for _ in range(5):
            if (response := self.client.post(f"/train/drill/{address}", fields)).status_code != 202:
                return response.json()
            runner.run_all()
        raise AssertionError("it was never solved")

    def deal(self, query, **fields):
        return self.post(f"deal/?{query}", **fields)["drill"]

    def answer(self, drill, action):
        return self.post(f"{drill['id']}/answer/", action=action)

    def go_on(self, drill, action):
        return self.post(f"{drill['id']}/on/", action=action)


@pytest.fixture
def trainee(signed_in):
    return Trainee(signed_in)


@pytest.fixture
def pass_days(monkeypatch):
    def move(days):
        later = timezone.now() + timedelta(days)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move


@pytest.fixture
def quick_daily(monkeypatch):
    """Ten spots that take no solving to speak of."""
    monkeypatch.setattr(daily, "PLACES", (("vs-open",), ("vs-3-bet",)) * 5)


@pytest.fixture
def by_loss():
    """A dealt drill's options, from the best to the worst."""

    def ordered(dealt):
        drill = Drill.objects.get(pk=dealt["id"])
        lesson = lesson_of(drill)[1]
        return sorted(lesson.actions, key=lambda action: -lesson.grade(drill.holding, action).played.value)

    return ordered
