"""All that a browser is told about its table. What stays secret is decided here."""

import json
from typing import Any, NamedTuple

from engine.game.rules import BUTTON
from play import fairness
from play.hands.opponents import opponent_in
from play.hands.scene import YOU, build_scene, tell_antes
from play.models import Hand, Table
from play.table.match_play import describe_match
from play.table.messages import Prefer
from play.table.moves import Question, open_question
from play.table.progress import cards_of, public_of
from play.table.reads import describe_read, outdated_adjustments, suits_reads

_PREFERENCES = [*(name for name in Prefer.model_fields if name != "type"), "hotkeys"]


class Snapshot(NamedTuple):
    text: str  # the state, as the socket sends it
    question: Question | None  # for the server only


def take_snapshot(table: Table) -> Snapshot:
    return Snapshot(json.dumps(describe_table(table), separators=(",", ":")), open_question(table))


def describe_table(table: Table) -> dict[str, Any]:
    return {
        "type": "state",
        "player": table.pk,
        "revision": table.revision,
        "next_commitment": fairness.commitment(table.next_seed),
        "totals": {"hands": table.hands_played, "net": table.net},
        "preferences": {name: getattr(table.player, name) for name in _PREFERENCES},
        "read": describe_read(table),
        "match": table.match and describe_match(table.match, table.hand),
        "hand": table.hand and _describe_hand(table, table.hand),
    }


def _describe_hand(table: Table, hand: Hand) -> dict[str, Any]:
    over, assisted = hand.finished_at is not None, hand.kind == Hand.Kind.ASSISTED
    revealed = over or (assisted and table.player.open_book)
    holes = [hole if revealed or seat == hand.seat else () for seat, hole in enumerate(cards_of(hand).holes)]
    names = (opponent_in(hand), YOU) if hand.seat == BUTTON else (YOU, opponent_in(hand))
    return {
        "id": hand.pk,
        "number": len(hand.actions),
        "opponent": hand.opponent,
        "assisted": assisted,
        "scene": tell_antes(build_scene(public_of(hand), hand.seat, holes, names, hand.pk), hand.ante),
        "outdated_adjustments": outdated_adjustments(table),
        "suits_reads": suits_reads(hand),
        "range": _describe_range(table, hand),
        "decisions": hand.decisions if revealed else None,
        "proof": {
            "commitment": fairness.commitment(hand.server_seed),
            "client_seed": hand.client_seed,
            "server_seed": hand.server_seed if over else None,
        },
    }


def _describe_range(table: Table, hand: Hand) -> dict[str, Any] | None:
    """What the opponent's whole range did at its last decision."""
    if not hand.decisions or "range_options" not in (last := hand.decisions[-1]):
        return None
    return {
        "street": last["street"],
        "source": last["source"],
        "fallback": last.get("fallback"),
        "options": last["range_options"],
        "taken": last["options"][last["choice"]]["name"],
        "grid": table.range_grid,
    }
