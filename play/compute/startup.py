"""Called once, when the server is listening."""

import threading

from django.conf import settings

from play.compute.capacity import capacity
from play.compute.runner import runner


def start() -> None:
    runner.wake()
    if settings.CLUSTER:
        capacity.stay_linked(settings.CLUSTER, until=threading.Event())
