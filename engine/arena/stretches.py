"""A match's job: consecutive hands of one half, in the compiled loop if both sides are compiled."""

import pickle
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arena.aivat import COMPILED_PLAYOUTS, aivat_winnings, playout_value
from engine.arena.lbr import ResponderSpec
from engine.arena.lbr_luck import range_winnings
from engine.arena.loop import DealtHand, MatchTable, new_history, play_out, seat_hand, update_reads
from engine.arena.plan import MatchPlan
from engine.arrays import Doubles, Ints
from engine.bot.agent import Bluffr
from engine.bot.luck import all_in_adjusted
from engine.cards.matchups import load_matchups
from engine.errors import InputError
from engine.game.agent import Agent
from engine.game.dealer import PlayedHand, play_hand, record_hand
from engine.histories.acpc import log_line
from engine.kernel import kernel

# What each side carries from one stretch to the next: a pickled agent, or a compiled player's read.
Memory = tuple[bytes | Doubles | None, ...] | None


class Stretch(NamedTuple):
    chips: Doubles  # [deal]: the agent's net chips
    log: list[str]
    memory: Memory


def warm_up(plan: MatchPlan) -> None:
    """Compile and load what a match needs, so that its clock leaves that out."""
    load_matchups()
    if plan.compiled:
        play_stretch(replace(plan, deals=1), 0, 0, None)
    for spec in () if plan.compiled else plan.specs:
        spec.warm_up()
    if plan.aivat and not plan.compiled:
        playout_value(_table(plan), seat_hand(0, 0, 0, False), 0, np.zeros(0, np.int64), 1, True)


def play_stretch(plan: MatchPlan, first_deal: int, half: int, memory: Memory) -> Stretch:
    deals = range(first_deal, min(first_deal + plan.stretch_deals, plan.deals))
    return (_play_compiled if plan.compiled else _play_python)(plan, deals, half, memory)


def _table(plan: MatchPlan) -> MatchTable:
    return MatchTable((plan.agent.model(), plan.opponent.model()), plan.stacks, load_matchups())


def _play_compiled(plan: MatchPlan, deals: range, half: int, memory: Memory) -> Stretch:
    table, chips, lengths = _table(plan), np.empty(len(deals)), np.empty(len(deals), np.int64)
    histories = np.empty((len(deals), len(new_history(plan.stacks))), np.int64)
    for player, read in zip(table.players, memory, strict=True) if memory else ():
        player.read[:] = read
    playouts = COMPILED_PLAYOUTS if plan.aivat else 0
    _play_hands(table, plan.seed, deals.start, half, plan.shared_dice, playouts, chips, histories, lengths)
    log = []
    for deal, history, length in zip(deals, histories, lengths, strict=True) if plan.logged else ():
        dealt = seat_hand(plan.seed, deal, half, plan.shared_dice)
        hand = record_hand(plan.stacks, dealt.cards, tuple(history[:length].tolist()), {})
        log.append(_log_line(plan, dealt, half, hand))
    return Stretch(chips, log, tuple(player.read for player in table.players))


@kernel
def _play_hands(
    table: MatchTable,
    seed: int,
    first_deal: int,
    half: int,
    shared_dice: bool,
    playouts: int,
    chips: Doubles,
    histories: Ints,
    lengths: Ints,
) -> None:
    none = int(np.int64(0))  # a literal would compile the callees a second time
    for hand in range(len(chips)):
        dealt = seat_hand(seed, first_deal + hand, half, shared_dice)
        history = histories[hand]
        chips[hand], lengths[hand], end = play_out(table, dealt, history, none, dealt.seeds)
        if playouts:
            chips[hand] = playout_value(table, dealt, none, history[:0], playouts, bool(none))
        update_reads(table, dealt, history[: lengths[hand]], end)


def _play_python(plan: MatchPlan, deals: range, half: int, memory: Memory) -> Stretch:
    agents: list[Agent] = [
        pickle.loads(kept) if isinstance(kept, bytes) else spec.start(deals.start)
        for spec, kept in zip(plan.specs, memory or (None, None), strict=True)
    ]
    chips, log = np.empty(len(deals)), []
    table = _table(plan) if plan.aivat else None
    own_models = (
        plan.agent.compiled and not plan.agent.remembers,
        plan.opponent.compiled and not plan.opponent.remembers,
    )
    for place, deal in enumerate(deals):
        dealt = seat_hand(plan.seed, deal, half, plan.shared_dice)
        before = copy(agents[0]) if isinstance(agents[0], Bluffr) else None
        hand = play_hand(agents[::-1] if dealt.seat else agents, plan.stacks, dealt.cards, dealt.seeds)
        if table and before and isinstance(plan.opponent, ResponderSpec):
            chips[place] = range_winnings(before, plan.opponent.first_street, dealt, hand)
        elif table:
            chips[place] = aivat_winnings(table, dealt, hand, own_models)
        else:
            chips[place] = all_in_adjusted(hand.seen_by(dealt.seat))
        if plan.logged:
            log.append(_log_line(plan, dealt, half, hand))
    kept = (_pack(agent) if spec.remembers else None for spec, agent in zip(plan.specs, agents, strict=True))
    return Stretch(chips, log, tuple(kept))


def _pack(agent: Agent) -> bytes:
    try:
        return pickle.dumps(agent)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise InputError(f"{type(agent).__name__} has `observe`, so it must be picklable: {error}") from error


def _log_line(plan: MatchPlan, dealt: DealtHand, half: int, hand: PlayedHand) -> str:
    names = [spec.name for spec in plan.specs]
    if names[0] == names[1]:
        names[1] += "-2"
    won = hand.seen_by(0).winnings
    return log_line(
        2 * dealt.number + half,
        hand.public,
        hand.holes,
        (won, -won),
        names[::-1] if dealt.seat else names,
    )
