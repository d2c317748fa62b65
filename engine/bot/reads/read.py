"""A read from Python, and the form in which it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.arrays import Doubles
from engine.blueprint.file import Blueprint
from engine.bot.luck import UNSHOWN
from engine.bot.reads.norms import load_norms
from engine.bot.reads.rates import RATE_KEYS
from engine.bot.reads.state import (
    CHANCES,
    HANDS,
    LEANS,
    NORMS,
    STATE_SIZE,
    SWING,
    TAKEN,
    WEIGHT,
    WON,
    WON_ADJUSTING,
    draw_conclusions,
    observe_hand,
)
from engine.cards.equity_table import load_equity_table
from engine.cards.holdings import holding_index
from engine.cards.matchups import load_matchups
from engine.errors import InputError, first_complaint
from engine.game.agent import FinishedHand

FORMAT_VERSION = 1

_Count = Annotated[float, Field(ge=0)]


class _Stored(BaseModel):
    """Only what was seen. Norms, leans and the weight are worked out again for the live blueprint."""

    model_config = ConfigDict(allow_inf_nan=False)

    version: int
    hands: int = Field(ge=0, lt=2**53)
    won: float
    won_adjusting: float
    swing: float = Field(0, ge=0)
    rates: dict[str, tuple[_Count, _Count]]  # times taken, and chances


@dataclass(frozen=True, eq=False)
class Read:
    """What Bluffr has seen of one opponent. It never changes: a hand makes a new one."""

    state: Doubles

    @classmethod
    def new(cls, blueprint: Blueprint) -> Self:
        return cls.from_json(None, blueprint)

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None, blueprint: Blueprint) -> Self:
        """Nothing stored gives a new read."""
        state = np.zeros(STATE_SIZE)
        state[NORMS:LEANS] = load_norms(blueprint)
        if data:
            stored = _parse(data)
            state[HANDS], state[WON] = stored.hands, stored.won
            state[WON_ADJUSTING], state[SWING] = stored.won_adjusting, stored.swing
            for rate, key in enumerate(RATE_KEYS):
                state[[TAKEN + rate, CHANCES + rate]] = stored.rates.get(key, (0, 0))
        draw_conclusions(state)
        return cls(state)

    def to_json(self) -> dict[str, Any]:
        state = self.state.tolist()
        return _Stored(
            version=FORMAT_VERSION,
            hands=self.hands,
            won=state[WON],
            won_adjusting=state[WON_ADJUSTING],
            swing=state[SWING],
            rates={key: (state[TAKEN + rate], state[CHANCES + rate]) for rate, key in enumerate(RATE_KEYS)},
        ).model_dump(mode="json")

    @property
    def hands(self) -> int:
        return int(self.state[HANDS])

    @property
    def weight(self) -> float:
        return float(self.state[WEIGHT])

    def after(self, hand: FinishedHand) -> Self:
        """`hand` is as Bluffr saw it."""
        state, public = self.state.copy(), hand.public
        observe_hand(
            state,
            load_equity_table(),
            load_matchups(),
            public.stacks,
            np.array(public.actions, np.int64),
            hand.seat,
            holding_index(*hand.hole),
            holding_index(*hand.shown) if hand.shown else UNSHOWN,
            np.array(public.board, np.int64),
        )
        return type(self)(state)


def _parse(data: Mapping[str, Any]) -> _Stored:
    if isinstance(data, Mapping) and data.get("version") != FORMAT_VERSION:
        raise InputError(f"this Bluffr reads only version {FORMAT_VERSION} of a stored read")
    try:
        stored = _Stored.model_validate(data)
    except ValidationError as error:
        raise InputError(f"the stored read is damaged: {first_complaint(error)}") from error
    for key, (taken, chances) in stored.rates.items():
        if taken > chances:
            raise InputError(f"the stored read is damaged: {key[:40]} was taken more often than it could be")
    return stored
