"""Called once, when the server is listening."""

import threading

from django.conf import settings

from engine.jobs.link import stay_linked
from engine.jobs.pool import shared_pool


def start() -> None:
    if settings.CLUSTER:
        stay_linked(settings.CLUSTER, shared_pool(), until=threading.Event())
