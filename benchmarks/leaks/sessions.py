"""Hands of an agent against the blueprint, as its own history tells them or as its opponent's does."""

from collections.abc import Sequence

from engine.arena.players import CompiledAgent
from engine.arena.specs import BluffrSpec
from engine.game.agent import Agent
from engine.game.dice import derive_seed
from engine.game.rules import NOBODY
from engine.modelling.evidence import SeenHand
from engine.opponents.self_play import play_seeded


def blueprint_agent() -> Agent:
    return CompiledAgent(BluffrSpec("bluffr-blueprint-gto").model())


def session(agent: Agent, hands: int, seed: int) -> list[SeenHand]:
    other, seen = blueprint_agent(), []
    for number in range(hands):
        seat = number % 2
        hand = play_seeded((other, agent) if seat else (agent, other), derive_seed(seed, number))
        seen.append(SeenHand(hand.public, seat, hand.holes[seat], hand.holes[1 - seat], label=str(number)))
    return seen


def hidden(hands: Sequence[SeenHand]) -> list[SeenHand]:
    """With the player's cards only at a showdown."""
    return [hand if hand.public.betting.folder == NOBODY else hand._replace(hole=()) for hand in hands]
