"""What a match is: who plays, how deep, for how long, and on which cards."""

from dataclasses import dataclass

from engine.arena.specs import AgentSpec
from engine.game.rules import BIG_BLIND, BySeat

# Deals to a job. Each is a fraction of a second to a few seconds of work.
_COMPILED_STRETCH, _PYTHON_STRETCH, _SLOW_STRETCH = 2000, 100, 4


@dataclass(frozen=True)
class MatchPlan:
    agent: AgentSpec
    opponent: AgentSpec
    deals: int
    seed: int = 0
    stack: int = 100 * BIG_BLIND  # chips; both players start every hand with this
    aivat: bool = False
    logged: bool = False
    # Both halves roll the same dice in the same seat. Two near-identical agents then differ only where their
    # mixes do, which measures a small change far more sharply.
    shared_dice: bool = False

    @property
    def specs(self) -> tuple[AgentSpec, AgentSpec]:
        return self.agent, self.opponent

    @property
    def stacks(self) -> BySeat:
        return self.stack, self.stack

    @property
    def compiled(self) -> bool:
        return all(spec.compiled for spec in self.specs)

    @property
    def remembers(self) -> bool:
        return any(spec.remembers for spec in self.specs)

    @property
    def stretch_deals(self) -> int:
        if self.compiled:
            return _COMPILED_STRETCH
        return _SLOW_STRETCH if any(spec.slow for spec in self.specs) else _PYTHON_STRETCH
