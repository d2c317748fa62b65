"""Real people's decisions, taken from hand histories for a clone to learn from."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.game.rules import NOBODY
from engine.histories.record import HandRecord, Skipped
from engine.histories.views import decisions, public_of
from engine.opponents.examples import Recorder

MOST_DECISIONS = 1_000_000  # a network this small gains nothing from more

_MOSTLY = 0.5


@dataclass
class Watcher:
    """Records each decision whose hole cards are known, by the players wanted."""

    only: Collection[str] = ()  # empty for everybody
    without: Collection[str] = ()
    recorder: Recorder = field(default_factory=Recorder)
    hands: int = 0
    showdown_decisions: int = 0
    skipped: int = 0
    first_skipped: Skipped | None = None
    names: set[str] = field(default_factory=set)

    def watch(self, records: Iterable[HandRecord | Skipped], report: Callable[[float], None]) -> None:
        for record in records:
            if len(self.recorder) >= MOST_DECISIONS:
                return
            if isinstance(record, Skipped):
                self.skipped, self.first_skipped = self.skipped + 1, self.first_skipped or record
            else:
                self._watch_hand(record)
                report(self.hands)

    def _watch_hand(self, record: HandRecord) -> None:
        before = len(self.recorder)
        for decision in decisions(record):
            name = record.names[decision.seat]
            if name not in self.without and (name in self.only or not self.only):
                self.recorder.add(decision.view, decision.action, self.hands, name)
        if len(self.recorder) > before and public_of(record).betting.folder == NOBODY:
            self.showdown_decisions += len(self.recorder) - before
        self.hands += 1
        self.names.update(name for name in record.names if name in self.only or name in self.without)

    def check(self) -> None:
        """Refuse files without a hand, and a misspelt name, which would quietly clone the wrong people."""
        if not self.hands:
            raise InputError("found no heads-up no-limit hand" + self._first_cause())
        for name in (*self.only, *self.without):
            if name not in self.names:
                raise InputError(f"nobody called {name!r} plays in these hands")

    def warnings(self) -> list[str]:
        found = []
        if self.showdown_decisions > _MOSTLY * len(self.recorder):
            found.append(
                f"{self.showdown_decisions / len(self.recorder):.0%} of these decisions come from hands that "
                "reached a showdown. Folded hands are seldom shown, so the clone will fold too little."
            )
        if self.skipped:
            found.append(f"skipped {self.skipped:,} unusable hands or files{self._first_cause()}")
        if len(self.recorder) >= MOST_DECISIONS:
            found.append(f"stopped reading at {MOST_DECISIONS:,} decisions")
        return found

    def _first_cause(self) -> str:
        first = self.first_skipped
        return f" ({first.file}, line {first.line}: {first.reason})" if first else ""
