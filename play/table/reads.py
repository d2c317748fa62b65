"""Bluffr's read on the player at a table."""

import json
import logging
from functools import lru_cache
from typing import Any

from engine.blueprint.file import Blueprint
from engine.bot.reads.read import Read
from engine.bot.reads.report import ReadReport, report_read
from engine.errors import InputError
from engine.game.dealer import finish_hand
from engine.game.rules import BIG_BLIND, NOBODY
from play.models import BLUFFR, Hand, Table
from play.table.progress import cards_of, hand_in_progress
from play.versions import blueprints

logger = logging.getLogger(__name__)

_SHORTEST_READ = 20 * BIG_BLIND


def suits_reads(hand: Hand) -> bool:
    """The norms are of deep play without antes. Against them, sound short-stack play looks like a habit."""
    return min(hand.stacks) >= _SHORTEST_READ and not hand.ante


def read_for(hand: Hand, blueprint: Blueprint) -> Read | None:
    """The read that a hand began with, and keeps to its end. None if reads were off."""
    return _load(hand.bluffr_setup.read, blueprint) if hand.bluffr_setup.uses_reads else None


def learn_from(table: Table, hand: Hand) -> None:
    """Add a finished hand, as Bluffr saw it. Play with the book open says nothing of a player's habits."""
    if hand.bluffr_setup.uses_reads and table.player.use_reads and hand.kind != Hand.Kind.ASSISTED:
        public, holes = hand.public, cards_of(hand).holes
        shown = holes[hand.seat] if public.betting.folder == NOBODY else None
        seen = finish_hand(1 - hand.seat, holes[1 - hand.seat], public, shown)
        table.reads = _load(table.reads, blueprints.blueprint_named(hand.blueprint)).after(seen).to_json()


def describe_read(table: Table) -> ReadReport | None:
    if not table.player.use_reads:
        return None
    hand = hand_in_progress(table)
    blueprint = blueprints.blueprint_named(hand.blueprint) if hand else blueprints.live_blueprint()
    return _report(json.dumps(table.reads), blueprint)


def outdated_adjustments(table: Table) -> list[str] | None:
    """What bends the hand in progress, if the read has been reset, or switched on or off, since its deal."""
    hand = hand_in_progress(table)
    if not hand or hand.opponent != BLUFFR:
        return None
    if not hand.bluffr_setup.uses_reads:
        return [] if table.player.use_reads else None
    if table.player.use_reads and hand.bluffr_setup.read == table.reads:
        return None
    return _report(json.dumps(hand.bluffr_setup.read), blueprints.blueprint_named(hand.blueprint))[
        "adjustments"
    ]


@lru_cache(maxsize=1024)
def _report(stored: str, blueprint: Blueprint) -> ReadReport:
    """A read is sent with every action, but changes once a hand."""
    return report_read(_load(json.loads(stored), blueprint))


def _load(stored: dict[str, Any] | None, blueprint: Blueprint) -> Read:
    try:
        return Read.from_json(stored, blueprint)
    except InputError as error:
        logger.warning("Starting a read afresh: %s", error)
        return Read.new(blueprint)
