"""Bluffr as an agent that can sit in any match."""

import math
from pathlib import Path

from engine.blueprint.file import Blueprint, load_blueprint
from engine.bot.answer import Answer
from engine.bot.decide import decide
from engine.bot.dials import CENTRED, Dials, checked_dials
from engine.bot.reads.read import Read
from engine.bot.reads.report import report_read
from engine.game.agent import FinishedHand, Mix
from engine.game.dealer import finish_hand
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, BIG_BLIND_SEAT, CALL
from engine.game.view import Public, View


class Bluffr:
    """One instance plays a whole session against one opponent."""

    def __init__(
        self,
        blueprint_path: Path | None = None,
        search: bool = False,
        reads: bool = False,
        dials: Dials = CENTRED,
        own_preflop: bool = False,
    ) -> None:
        self._blueprint, self._search, self._dials = (
            (blueprint_path, own_preflop),
            search,
            checked_dials(*dials),
        )
        self.read = Read.new(load_blueprint(*self._blueprint)) if reads else None

    def act(self, view: View, seed: int) -> Mix:
        return {option.move: option.probability for option in self._decide(view, seed).options}

    def range_mix(self, view: View, seed: int) -> RangeMix:
        """What it would do with every holding."""
        whole = self._decide(view, seed, whole_range=True).whole_range
        assert whole
        return whole.mix

    def _decide(self, view: View, seed: int, whole_range: bool = False) -> Answer:
        return decide(
            view,
            seed,
            load_blueprint(*self._blueprint),
            search=self._search,
            dials=self._dials,
            read=self.read,
            deadline=math.inf,  # so that a match gives the same result on a busy machine
            whole_range=whole_range,
        )

    def observe(self, hand: FinishedHand) -> None:
        if self.read:
            self.read = self.read.after(hand)


def warm_up(blueprint: Blueprint) -> None:
    """Compile and load all that a blueprint answer with dials and a read needs."""
    hole, other, board = (0, 5), (9, 14), (18, 27, 32, 45, 50)
    checked_down = Public((100 * BIG_BLIND,) * 2, board, (CALL,) * 8)
    read = Read.new(blueprint).after(finish_hand(BIG_BLIND_SEAT, hole, checked_down, other))
    report_read(read)
    decide(
        View(hole, checked_down.rewind(6)), 0, blueprint, dials=Dials(1.0, 1.0), read=read, whole_range=True
    )
