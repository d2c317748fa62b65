import signal

import pytest

from engine.game.dealer import deal_cards
from engine.jobs.interrupts import interrupt_safely


def call_kernels_until_interrupted():
    signal.setitimer(signal.ITIMER_REAL, 0.001)
    while True:
        deal_cards(0)


def test_a_signal_during_a_kernel_is_always_a_keyboard_interrupt():
    deal_cards(0)
    previous = signal.signal(signal.SIGALRM, interrupt_safely)
    try:
        for _ in range(20):
            with pytest.raises(KeyboardInterrupt):
                call_kernels_until_interrupted()
    finally:
        signal.signal(signal.SIGALRM, previous)
