"""The rule-based styles. Each names only the tendencies in which it differs from the defaults."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.cards.equity_table import EquityTable, load_equity_table
from engine.game.rules import Betting
from engine.game.view import View
from engine.opponents.explanations import explain
from engine.opponents.rule_engine import style_action, weigh_rules
from engine.opponents.tendencies import Tendencies


class Ruling(NamedTuple):
    action: int
    rule: int  # the one that fired
    reason: str  # the same in words
    mix: dict[int, float]  # the probability of each action that might have been taken


@dataclass(frozen=True)
class Style:
    name: str
    description: str
    tendencies: Tendencies

    def act(self, view: View, seed: int) -> int:
        return style_action(*self._spot(view, 0), seed)[0]

    def rule(self, view: View, seed: int, hand_number: int = 0) -> Ruling:
        """Decide, and say why. `seed` is the player's dice for the whole hand."""
        spot = self._spot(view, hand_number)
        verdicts = weigh_rules(*spot)
        mix: dict[int, float] = {}
        for action, chance in sorted(zip(verdicts.actions.tolist(), verdicts.chances.tolist(), strict=True)):
            if chance > 0:
                mix[action] = mix.get(action, 0.0) + chance
        action, rule = style_action(*spot, seed)
        return Ruling(action, rule, explain(rule, view, action, mix), mix)

    def _spot(
        self, view: View, hand_number: int
    ) -> tuple[Tendencies, EquityTable, int, int, Betting, Ints, int]:
        public, table = view.public, load_equity_table()
        actions = np.array(public.actions, np.int64)
        return self.tendencies, table, view.holding, public.board_mask, view.betting, actions, hand_number


def _style(name: str, description: str, **habits: float) -> Style:
    return Style(name, description, Tendencies(**{key: float(value) for key, value in habits.items()}))


def _regular(name: str, description: str, **habits: float) -> Style:
    return _style(name, description, **_STUDIED | habits)


# fmt: off
# What the regulars know beyond the defaults. Tuned against the blueprint.
_STUDIED = {
    "open_size": 0.6, "calls_three_bets": 0.36, "stacks_off": 0.055, "reraise_size": 1.0, "value_bets": 0.2,
    "stabs": 1.15, "leads": 0.1, "river_bluffs": 0.5, "river_calls": 1.15, "chases": 1.2,
    "value_raises": 0.07, "raise_size": 0.5, "traps": 0.08, "respect": 0.43, "pounces": 1.2,
}
_FOURTEEN = (
    _style("calling-station", "Calls with almost anything, and seldom bets without a good hand.",
           opens=0.15, plays=0.97, isolates=0.1, defends=0.93, calls_three_bets=0.75, calls_four_bets=0.35,
           stacks_off=0.07, reraises=0.04, light_reraises=0, value_bets=0.17, continuation_bets=0.1,
           semi_bluffs=0.1, bluffs=0.04, river_bluffs=0.05, overbets=0, value_size=0.5, bluff_size=0.5,
           calls=1.45, river_calls=1.45, chases=3, value_raises=0.04, bluff_raises=0.01, respect=0.3),
    _style("maniac", "Bets and raises big, with or without a hand.",
           opens=0.95, plays=1, open_size=1.25, isolates=0.8, defends=0.9, calls_three_bets=0.7,
           calls_four_bets=0.35, stacks_off=0.12, reraises=0.5, light_reraises=0.6, value_bets=0.45,
           continuation_bets=0.8, leads=0.8, semi_bluffs=0.95, bluffs=0.75, river_bluffs=0.75, overbets=0.4,
           continuation_size=0.9, value_size=1, bluff_size=1, value_raises=0.2, bluff_raises=0.8,
           raise_size=1, traps=0.03, respect=0.4),
    _style("nit", "Waits for premium cards, and folds the rest.",
           opens=0.3, plays=0.38, isolates=0.14, defends=0.28, calls_three_bets=0.11, calls_four_bets=0.04,
           stacks_off=0.025, light_reraises=0, value_bets=0.2, continuation_bets=0.2, semi_bluffs=0.2,
           bluffs=0.03, river_bluffs=0.03, overbets=0, calls=0.7, river_calls=0.6, chases=1,
           value_raises=0.05, bluff_raises=0),
    _style("whale", "Plays every hand for big pots, chases every draw and hates to fold.",
           opens=0.5, plays=1.2, open_size=1.5, isolates=0.4, defends=1.1, calls_three_bets=0.9,
           calls_four_bets=0.6, stacks_off=0.2, reraises=0.12, value_bets=0.42, leads=0.7, bluffs=0.3,
           continuation_size=0.9, value_size=1, bluff_size=1, calls=1.5, river_calls=1.3, chases=4,
           value_raises=0.14, respect=0.2, whim=0.4),
    _regular("tight-aggressive", "A regular who picks good hands and bets them hard.",
             opens=0.64, plays=0.76, defends=0.62, calls_three_bets=0.3, bluffs=0.2, calls=0.92),
    _regular("loose-aggressive", "A regular who plays most hands and keeps up the pressure.",
             opens=0.88, plays=0.93, isolates=0.4, defends=0.78, reraises=0.22, light_reraises=0.25,
             value_bets=0.18, thin_value=1.1, continuation_bets=0.45, semi_bluffs=0.7, bluffs=0.3,
             river_bluffs=0.6, river_calls=1.35, value_raises=0.06, bluff_raises=0.22, respect=0.36),
    _regular("balanced", "A disciplined regular who mixes value and bluffs, and defends by the price."),
    _style("fit-or-fold", "Sees many flops, and gives up whenever the flop misses.",
           opens=0.45, plays=0.9, defends=0.75, light_reraises=0, continuation_bets=0.03, leads=0.6,
           semi_bluffs=0.1, bluffs=0.01, river_bluffs=0.02, overbets=0, calls=0.6, river_calls=0.75,
           chases=1.1, bluff_raises=0, traps=0.03),
    _style("trapper", "Checks and calls with the best hands, and springs the raise late.",
           opens=0.5, light_reraises=0.05, value_bets=0.22, continuation_bets=0.15, leads=0.05, bluffs=0.12,
           river_bluffs=0.2, raise_size=1.1, traps=0.8),
    _style("size-teller", "Bets big when bluffing and small for value, so the size gives it away.",
           bluffs=0.3, river_bluffs=0.45, overbets=0, value_size=0.45, bluff_size=1.1),
    _style("gear-changer", "Plays quietly for a few hundred hands, then wildly for as many.",
           gear_hands=300),
    _style("limper", "Limps nearly every button, and bets small when it bets at all.",
           opens=0.06, plays=0.97, isolates=0.1, reraises=0.07, light_reraises=0, bluffs=0.15,
           river_bluffs=0.12, overbets=0, continuation_size=0.33, value_size=0.4, bluff_size=0.4,
           bluff_raises=0.04),
    _style("overbettor", "Bets more than the pot, for value and as a bluff alike.",
           opens=0.6, plays=0.75, open_size=1.5, reraise_size=1.5, value_bets=0.2, continuation_bets=0.15,
           overbets=0, continuation_size=1.2, value_size=1.6, bluff_size=1.6, raise_size=1.3),
    _style("one-and-done", "Raises and bets the flop every time, then gives up without a hand.",
           opens=0.9, plays=0.9, calls_three_bets=0.25, continuation_bets=0.95, semi_bluffs=0.2,
           bluffs=0.03, river_bluffs=0.04, overbets=0, continuation_size=0.6, calls=0.8, river_calls=0.7,
           bluff_raises=0.03),
)
BLIND_STYLE = _style("blind", "Never looks at its cards.",
                     bluffs=0.4, bluff_raises=0.12, looks=0)
# fmt: on

STYLES = {style.name: style for style in _FOURTEEN}
ALL_STYLES = STYLES | {BLIND_STYLE.name: BLIND_STYLE}
