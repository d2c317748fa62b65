"""Writes the Poker Hand History format. What it has no key for goes under keys that begin with `_`."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC
from itertools import groupby

from engine.cards.deck import format_cards
from engine.game.rules import BOARD_SIZES, BUTTON, CALL, FOLD, NOBODY, RIVER
from engine.histories.money import CURRENCY_CODES, format_money
from engine.histories.record import HandRecord


def write_hand(record: HandRecord) -> str:
    """The rake shows as the gap between the starting and the finishing stacks."""
    origin, table = record.origin, record.whole_table
    players, antes = table.players, [player.ante for player in table.players]
    paid = [player.ante + bet for player, bet in zip(players, table.bets, strict=True)]
    nets = _by_player(record, record.nets, [-amount for amount in paid])
    fields: dict[str, object] = {
        "variant": '"NT"',
        "ante_trimming_status": "true" if antes.count(max(antes)) > 1 else "false",
        "antes": _write_amounts(antes if record.big_table else antes[::-1]),
        "blinds_or_straddles": _write_amounts(_blinds(record)),
        "min_bet": format_money(record.big_blind),
        "starting_stacks": _write_amounts(player.stack for player in players),
        "actions": json.dumps(list(_write_actions(record))),
        "players": json.dumps([player.name for player in players], ensure_ascii=False),
        "finishing_stacks": _write_amounts(
            player.stack + net for player, net in zip(players, nets, strict=True)
        ),
        "winnings": _write_amounts(_by_player(record, record.collected, [0] * len(players))),
    }
    if record.big_table and players[0].position == "big_blind":
        fields["_small_blind"] = format_money(record.small_blind)
    if record.later_boards:
        fields["_later_boards"] = json.dumps(list(map(format_cards, record.later_boards)))
    if any(record.cash_outs):
        fields["_cash_outs"] = _write_amounts(_by_player(record, record.cash_outs, [0] * len(players)))
    if record.promotion:
        fields["_promotion"] = format_money(record.promotion)
    labels = {
        "venue": origin.site,
        "hand": origin.number,
        "table": origin.table,
        "event": origin.tournament,
        "currency": CURRENCY_CODES.get(origin.symbol),
        "currency_symbol": origin.symbol,
        "_level": origin.level,
        "_hero": table.hero != NOBODY and f"p{table.hero + 1}",
    }
    fields |= {key: json.dumps(label, ensure_ascii=False) for key, label in labels.items() if label}
    if re.fullmatch(r"0|[1-9]\d{0,17}", origin.number, re.ASCII):
        fields["hand"] = origin.number
    if at := origin.played_at:
        at = at.astimezone(UTC)
        fields |= {
            "time": f"{at:%T}",
            "time_zone": '"UTC"',
            "day": at.day,
            "month": at.month,
            "year": at.year,
        }
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def write_section(record: HandRecord, position: int) -> str:
    """A hand as one part of a PHHS file; the first is at position 1."""
    return f"[{position}]\n{write_hand(record)}\n"


def _by_player(record: HandRecord, by_seat: tuple[int, int], others: list[int]) -> list[int]:
    pair = record.whole_table.pair
    return [by_seat[pair.index(player)] if player in pair else other for player, other in enumerate(others)]


def _blinds(record: HandRecord) -> list[int]:
    """A post that is no straddle is negative."""
    if not record.big_table:
        return [record.small_blind, record.big_blind]
    stated = {"small_blind": record.small_blind, "big_blind": record.big_blind}
    return [
        player.blind if player.blind > record.big_blind else stated.get(player.position, -player.blind)
        for player in record.big_table.players
    ]


def _write_amounts(amounts: Iterable[int]) -> str:
    return f"[{', '.join(map(format_money, amounts))}]"


def _write_actions(record: HandRecord) -> Iterator[str]:
    table = record.whole_table
    holes = [format_cards(player.hole) if player.hole else "????" for player in table.players]
    deals = [
        f"d db {format_cards(record.board[BOARD_SIZES[street] : BOARD_SIZES[street + 1]])}"
        for street in range(RIVER)
    ]
    yield from (f"d dh p{player + 1} {hole}" for player, hole in enumerate(holes))
    price = max(player.blind for player in table.players)
    for player, word, total in table.actions:
        verb = "f" if word == "fold" else f"cbr {format_money(total)}" if total > price else "cc"
        price = max(price, total)
        yield f"p{player + 1} {verb}"
    for street, steps in groupby(record.steps, lambda step: step.before.street):
        if street:
            yield deals[street - 1]
        for before, action in steps:
            verb = {FOLD: "f", CALL: "cc"}.get(action) or f"cbr {format_money(action)}"
            yield f"p{table.pair[before.actor] + 1} {verb}"
    if record.ending.folder != NOBODY:
        return
    order = table.pair[::-1] if record.ending.aggressor == BUTTON else table.pair
    mucker = NOBODY if record.mucker == NOBODY else table.pair[record.mucker]
    if record.ending.street < RIVER:
        # Cards go face up before an all-in is run out, so nobody can muck: unknown ones stay unknown.
        yield from (f"p{player + 1} sm {holes[player]}" for player in order)
        yield from deals[record.ending.street :]
    else:
        yield from (
            f"p{player + 1} sm" + ("" if player == mucker else f" {holes[player]}") for player in order
        )
