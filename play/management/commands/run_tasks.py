"""`bluffr manage run_tasks`"""

import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from play.compute.capacity import capacity
from play.compute.runner import runner
from play.table.rehearsal import start_workers


class Command(BaseCommand):
    help = "Do the background work, for servers that were started with BLUFFR_TASKS_ELSEWHERE=1."

    def handle(self, *_: Any, **options: Any) -> None:
        start_workers().wait_until_started()
        if settings.CLUSTER:
            link = (settings.CLUSTER, threading.Event())
            threading.Thread(target=capacity.stay_linked, args=link, daemon=True).start()
        self.stdout.write("Running tasks (Ctrl-C stops it)")
        self.stdout.flush()
        runner.run_for_ever()
