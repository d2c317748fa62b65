"""Who may have a core now. The only judge of load."""

import math
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum

_MEMORY = 10.0  # seconds over which the tables' demand is averaged
_LONGEST_SEARCH = 3.0  # seconds; one that took longer was compiling, or waiting for its worker to start
_CROWDED = 0.6  # the demand from which background work waits
_SWAMPED = 1.6  # the demand from which so many tables go without that a wait is not worth it
_OVERDUE = 30.0  # seconds after which background work gets a turn however crowded the tables are
_LOOK_AGAIN = 0.5  # seconds; demand falls with time alone
_LONGEST_LINE = 64  # of pages, or of background jobs


class Priority(IntEnum):
    """Lower goes first."""

    TABLE = 0
    PAGE = 1
    API = 2
    BACKGROUND = 3


class BusyError(Exception):
    """No core was free in time."""


@dataclass(eq=False)
class Turn:
    priority: Priority
    brief: bool = False  # a fraction of a second, so it shares a core rather than wait for one
    since: float = field(default_factory=time.monotonic)  # when it joined the line, and then when it began


class Turns:
    """A line for each priority. Nothing waits for less urgent work: the two share the cores for a moment."""

    def __init__(self, cores: int) -> None:
        self.cores = cores
        self._changed = threading.Condition()
        self._waiting: dict[Priority, deque[Turn]] = {priority: deque() for priority in Priority}
        self._running: set[Turn] = set()
        self._asked, self._asked_at = 0.0, time.monotonic()  # tables' searches, fading with time
        self._search_seconds = 1.0

    @property
    def demand(self) -> float:
        """The share of the cores that it would take to give every table its search."""
        return self._asked_lately() / _MEMORY * self._search_seconds / self.cores

    @property
    def is_swamped(self) -> bool:
        return self.demand > _SWAMPED

    def join(self, turn: Turn) -> None:
        """Start a turn or put it in line, or raise BusyError. It never blocks."""
        with self._changed:
            if turn.priority == Priority.TABLE and not turn.brief:
                self._asked, self._asked_at = self._asked_lately() + 1, time.monotonic()
            line = self._waiting[turn.priority]
            if (turn.brief or not line) and self._has_room(turn):
                self._running.add(turn)
            elif len(line) < self._longest_line(turn):
                line.append(turn)
            else:
                raise BusyError

    def begin(self, turn: Turn, wait: float) -> None:
        """Block until a turn that has joined may run, or raise BusyError."""
        line, deadline = self._waiting[turn.priority], turn.since + wait
        with self._changed:
            while turn not in self._running:
                if (turn.brief or line[0] is turn) and self._has_room(turn):
                    line.remove(turn)
                    self._running.add(turn)
                    self._changed.notify_all()
                elif (left := deadline - time.monotonic()) > 0:
                    self._changed.wait(min(left, _LOOK_AGAIN))
                else:
                    raise BusyError
            turn.since = time.monotonic()

    def end(self, turn: Turn) -> None:
        """Whether it ran or only waited."""
        with self._changed:
            if turn in (line := self._waiting[turn.priority]):
                line.remove(turn)
            elif turn.priority == Priority.TABLE and not turn.brief:
                took = min(time.monotonic() - turn.since, _LONGEST_SEARCH)
                self._search_seconds += (took - self._search_seconds) / 10
            self._running.discard(turn)
            self._changed.notify_all()

    def rejoin(self, turn: Turn) -> None:
        """Give way to whoever should go first, and block until it is this turn's again."""
        with self._changed:
            self._running.discard(turn)
            turn.since = time.monotonic()
            self._waiting[turn.priority].append(turn)
            self._changed.notify_all()
        self.begin(turn, math.inf)

    def _asked_lately(self) -> float:
        return self._asked * math.exp((self._asked_at - time.monotonic()) / _MEMORY)

    def _longest_line(self, turn: Turn) -> int:
        if turn.priority == Priority.TABLE and not turn.brief and self.is_swamped:
            return 0
        return 2 * self.cores if turn.priority in (Priority.TABLE, Priority.API) else _LONGEST_LINE

    def _has_room(self, turn: Turn) -> bool:
        alike = sum(each.priority == turn.priority and each.brief == turn.brief for each in self._running)
        ahead = sum(each.priority <= turn.priority and not each.brief for each in self._running)
        ahead += sum(len(self._waiting[priority]) for priority in Priority if priority < turn.priority)
        all_but_one = max(self.cores - 1, 1)
        if turn.priority == Priority.TABLE or turn.brief:
            return alike < (all_but_one if self.is_swamped else self.cores)  # the last core deals
        if turn.priority == Priority.PAGE:
            return not alike or ahead < self.cores
        if turn.priority == Priority.API:
            return ahead < self.cores and self.demand < 1
        overdue = not alike and time.monotonic() - turn.since > _OVERDUE
        return overdue or (alike < all_but_one and ahead < self.cores and self.demand < _CROWDED)
