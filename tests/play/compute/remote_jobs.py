"""Jobs that another process can import."""

import os
import time


def prepare():
    """Nothing to compile."""


def count_until_stopped(watch):
    count = 0
    while watch(count):
        count += 1
        time.sleep(0.01)
    return os.getpid(), count


def hang_unless_in(pid, sign):
    if os.getpid() != pid:
        sign.touch()
        time.sleep(600)
    return os.getpid()


def hang_once(sign):
    if not sign.exists():
        sign.touch()
        time.sleep(600)
    return os.getpid()
