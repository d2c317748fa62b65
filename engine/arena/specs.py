"""Agents as small plain values, which any worker can turn into a player."""

import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from importlib import import_module
from inspect import signature
from pathlib import Path

from engine.arena.baselines import ALWAYS_CALL, BASELINES
from engine.arena.players import BLUEPRINT, STYLE, CompiledAgent, CompiledPlayer, empty_policy
from engine.blueprint.file import load_blueprint
from engine.bot.agent import Bluffr
from engine.bot.decide import warm_up_search
from engine.bot.dials import Dials, checked_dials
from engine.bot.reads.read import Read
from engine.bot.reads.solved_responses import NO_RESPONSES, load_responses
from engine.bot.reads.state import NO_READ
from engine.errors import InputError
from engine.game.agent import Agent
from engine.game.dealer import deal_cards, play_hand
from engine.game.rules import BIG_BLIND
from engine.opponents.model_file import load_network
from engine.opponents.reggie import Clone
from engine.opponents.styles import Style


@dataclass(frozen=True)
class AgentSpec(ABC):
    name: str

    @property
    def compiled(self) -> bool:
        """Whether `model` is the agent itself."""
        return False

    @property
    def remembers(self) -> bool:
        """Whether earlier hands change its play."""
        return False

    @property
    def slow(self) -> bool:
        """Whether a hand takes more than a few milliseconds."""
        return False

    @abstractmethod
    def start(self, hand_number: int = 0) -> Agent:
        """A new agent, about to play this hand of its session."""

    def model(self) -> CompiledPlayer:
        """The compiled player that is most like this agent."""
        return CompiledPlayer(BLUEPRINT, load_blueprint().policy)

    def warm_up(self) -> None:
        """Compile and load, by playing through every street against a player who never folds."""
        caller = CompiledAgent(CompiledPlayer(ALWAYS_CALL, empty_policy()))
        for seed in range(3):
            play_hand(
                (self.start(), caller), (100 * BIG_BLIND, 100 * BIG_BLIND), deal_cards(seed), (seed, seed)
            )


class _CompiledSpec(AgentSpec):
    @property
    def compiled(self) -> bool:
        return True

    def start(self, hand_number: int = 0) -> Agent:
        return CompiledAgent(self.model(), hand_number)


class BaselineSpec(_CompiledSpec):
    def model(self) -> CompiledPlayer:
        return CompiledPlayer(BASELINES[self.name][0], empty_policy())


@dataclass(frozen=True)
class StyleSpec(_CompiledSpec):
    style: Style

    def model(self) -> CompiledPlayer:
        return CompiledPlayer(STYLE, empty_policy(), self.style.tendencies)


@dataclass(frozen=True)
class BluffrSpec(AgentSpec):
    search: bool = False
    reads: bool = False
    aggression: float = 0.0
    looseness: float = 0.0
    blueprint: Path | None = None
    own_preflop: bool = False
    responds: bool = (
        True  # off, the compiled player only bends, for measuring what the solver's response adds
    )

    @property
    def dials(self) -> Dials:
        return checked_dials(self.aggression, self.looseness)

    @property
    def compiled(self) -> bool:
        return not self.search

    @property
    def remembers(self) -> bool:
        return self.reads

    @property
    def slow(self) -> bool:
        return self.search

    def start(self, hand_number: int = 0) -> Agent:
        return Bluffr(self.blueprint, self.search, self.reads, self.dials, self.own_preflop)

    def model(self) -> CompiledPlayer:
        blueprint = load_blueprint(self.blueprint, self.own_preflop)
        read = Read.new(blueprint).state.copy() if self.reads else NO_READ
        responses = load_responses() if self.responds else NO_RESPONSES
        return CompiledPlayer(BLUEPRINT, blueprint.policy, dials=self.dials, read=read, responses=responses)

    def warm_up(self) -> None:
        AgentSpec.warm_up(replace(self, search=False))
        if self.search:
            warm_up_search(load_blueprint(self.blueprint, self.own_preflop))


@dataclass(frozen=True)
class CloneSpec(AgentSpec):
    model_file: Path | None = None

    def start(self, hand_number: int = 0) -> Agent:
        return Clone(load_network(self.model_file))


@dataclass(frozen=True)
class ClassSpec(AgentSpec):
    """A user's own agent. The name is `module:Class`."""

    folder: Path  # searched for the module, after the installed ones

    @property
    def remembers(self) -> bool:
        return hasattr(self.load(), "observe")

    def start(self, hand_number: int = 0) -> Agent:
        return self.load()()

    def warm_up(self) -> None:
        """The user's code sees no hand but the real ones."""
        self.load()
        BaselineSpec("always-call").warm_up()

    def load(self) -> type[Agent]:
        module, _, class_name = self.name.partition(":")
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))
        try:
            found: type[Agent] = getattr(import_module(module), class_name)
            signature(found).bind()
        except Exception as error:
            raise InputError(f"cannot load the agent {self.name}: {type(error).__name__}: {error}") from error
        if not callable(getattr(found, "act", None)):
            raise InputError(f"the agent {self.name} has no method act(view, seed)")
        return found
