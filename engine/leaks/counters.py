"""A best response in brief: the one change that wins most, over all the streets that were solved."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.bot.answer import WholeRange, summarise_range
from engine.game.rules import to_call
from engine.game.view import Public
from engine.leaks.habits import ANY_HAND, BANDS, Habit, bands_of
from engine.leaks.response import BestResponse, by_move
from engine.modelling.choices import RAISES, SPOTS, spot_of

_CLEAR_CHANGE = 0.1  # of a range
_MOSTLY, _SLIGHT_CHANGE, _RARE = 0.6, 0.05, 0.005


class CounterMove(NamedTuple):
    spot: int
    move: int
    band: int  # to which the rates apply
    rate: float
    usual: float
    chiefly: int  # the band that makes most of the change, if one does
    matters: bool  # whether it comes up, and is more than a slight change
    example: Public
    example_range: WholeRange


class _Decisions(NamedTuple):
    is_apt: bool
    spot: int
    seat: int


class CounterTally:
    """A habit of folding or calling is met by how Bluffr bets, and any other by what it does next."""

    def __init__(self, habit: Habit, checked_down: bool) -> None:
        self._by_betting = habit.move != RAISES and "vs-" in SPOTS[habit.spot]
        self._checked_down = checked_down and self._by_betting
        self._weight = 0.0
        self._examples: dict[_Decisions, list[tuple[float, Public, WholeRange]]] = defaultdict(list)
        self._gains: dict[_Decisions, float] = defaultdict(float)
        # [sound or best, band, move]
        self._moves: dict[_Decisions, Doubles] = defaultdict(lambda: np.zeros((2, len(BANDS), 3)))

    def add(self, response: BestResponse, weight: float) -> None:
        """`weight` is one over the street's chance of having been drawn."""
        street, start, shown = response.street, response.street.start, set()
        self._weight += weight
        before = {line[:-1] for line in response.locked}
        for reply in sorted(response.replies(self._checked_down), key=lambda reply: -reply.weights.sum()):
            line, betting = reply.node.line, reply.node.betting
            if not reply.weights.any():
                continue
            is_apt = line in before if self._by_betting else bool(line) and line[:-1] in response.locked
            place = _Decisions(is_apt, spot_of(betting), betting.actor)
            by_band = np.eye(len(BANDS))[bands_of(street.features(reply.node))].T * reply.weights
            self._moves[place] += weight * by_band @ np.array([by_move(reply.sound), by_move(reply.best)])
            self._gains[place] += weight * reply.gain
            if place not in shown:
                shown.add(place)
                at = Public(start.stacks, start.board, start.actions + line)
                whole = summarise_range(betting, reply.best, reply.weights)
                self._examples[place].append((weight * reply.gain, at, whole))

    def counter(self) -> CounterMove:
        place = max(self._gains, key=lambda place: (place.is_apt, self._gains[place]))
        examples = sorted(self._examples[place], key=lambda example: example[0])
        _, at, whole = examples[len(examples) // 2]
        sound, best = self._moves[place]
        changes = (best - sound) / sound.sum()
        # Where checking is free, players speak of how often they bet.
        of_betting = self._by_betting or not to_call(at.betting)
        move = RAISES if of_betting else int(changes.sum(axis=0).argmax())
        change, band = changes[:, move].sum(), int(np.abs(changes[:, move]).argmax())
        rows = slice(None) if abs(change) >= _CLEAR_CHANGE else slice(band, band + 1)
        rate, usual = (float(mix[rows, move].sum() / (mix[rows].sum() or 1)) for mix in (best, sound))
        matters = abs(rate - usual) >= _SLIGHT_CHANGE and bool(sound.sum() >= _RARE * self._weight)
        if abs(change) < _CLEAR_CHANGE:
            return CounterMove(place.spot, move, band, rate, usual, ANY_HAND, matters, at, whole)
        chiefly = band if changes[band, move] / change >= _MOSTLY else ANY_HAND
        return CounterMove(place.spot, move, ANY_HAND, rate, usual, chiefly, matters, at, whole)
