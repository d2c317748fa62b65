"""Writes PokerStars' text, which is what trackers import."""

from collections.abc import Iterator
from itertools import groupby

from engine.cards.deck import format_cards
from engine.cards.evaluator import describe
from engine.game.rules import BIG_BLIND_SEAT, BOARD_SIZES, BUTTON, NOBODY, RIVER, STREET_NAMES, apply
from engine.game.view import Step
from engine.game.words import action_word, street_total
from engine.histories.money import CURRENCY_CODES, format_money
from engine.histories.pokerstars_reader import EASTERN, UNKNOWN_TIME
from engine.histories.record import HandRecord, strength

_SEAT_ORDER = (BUTTON, BIG_BLIND_SEAT)
_ROLES = ("(big blind)", "(button) (small blind)")
_ALL_IN = " and is all-in"


def write_hand(record: HandRecord) -> str:
    """One hand, with the empty lines that part it from the next."""
    parts = (_opening, _betting, _ending, _summary)
    return "\n".join(line for part in parts for line in part(record)) + "\n\n\n\n"


def _money(record: HandRecord, amount: int) -> str:
    text = format_money(amount)
    # Three decimals would read as a group of thousands.
    return record.origin.symbol + text + ("0" if text[-4:-3] == "." else "")


def _cards(cards: tuple[int, ...]) -> str:
    return f"[{format_cards(cards, ' ')}]"


def _header(record: HandRecord) -> str:
    origin = record.origin
    blinds = f"{_money(record, record.small_blind)}/{_money(record, record.big_blind)}"
    if origin.level and "Tournament #" in origin.tournament:
        game = f"{origin.tournament} Hold'em No Limit - {origin.level} ({blinds})"
    else:
        code = f" {CURRENCY_CODES[origin.symbol]}" if origin.symbol in CURRENCY_CODES else ""
        game = f" Hold'em No Limit ({blinds}{code})"
    at = (origin.played_at or UNKNOWN_TIME).astimezone(EASTERN)
    return f"PokerStars Hand #{record.serial}: {game} - {at:%Y/%m/%d} {at.hour}:{at:%M:%S} ET"


def _opening(record: HandRecord) -> Iterator[str]:
    names, start = record.names, record.moments[0]
    yield _header(record)
    yield f"Table '{record.origin.table or 'Heads-up'}' 2-max Seat #1 is the button"
    for number, seat in enumerate(_SEAT_ORDER, 1):
        yield f"Seat {number}: {names[seat]} ({_money(record, record.stacks[seat])} in chips)"
    for seat in _SEAT_ORDER:
        if ante := record.antes[seat]:
            all_in = _ALL_IN if ante == record.stacks[seat] else ""
            yield f"{names[seat]}: posts the ante {_money(record, ante)}{all_in}"
    for seat, blind in zip(_SEAT_ORDER, ("small", "big"), strict=True):
        if start.bets[seat]:
            all_in = "" if start.stacks[seat] else _ALL_IN
            yield f"{names[seat]}: posts {blind} blind {_money(record, start.bets[seat])}{all_in}"
    yield "*** HOLE CARDS ***"
    if record.hero != NOBODY and (hole := record.holes[record.hero]):
        yield f"Dealt to {names[record.hero]} {_cards(hole)}"


def _street(record: HandRecord, street: int) -> str:
    before, dealt = BOARD_SIZES[street - 1], BOARD_SIZES[street]
    groups = filter(None, (record.board[:before], record.board[before:dealt]))
    return f"*** {STREET_NAMES[street].upper()} *** {' '.join(map(_cards, groups))}"


def _betting(record: HandRecord) -> Iterator[str]:
    for street, steps in groupby(record.steps, lambda step: step.before.street):
        if street:
            yield _street(record, street)
        yield from (_action(record, step) for step in steps)


def _action(record: HandRecord, step: Step) -> str:
    before, action = step
    seat, word = before.actor, action_word(before, action)
    line = f"{record.names[seat]}: {word}s"
    if word == "fold" and seat != record.hero and (hole := record.holes[seat]):
        return f"{line} {_cards(hole)}"
    if word == "raise":
        line += f" {_money(record, action - before.bets[1 - seat])} to {_money(record, action)}"
    elif word in ("bet", "call"):
        line += f" {_money(record, street_total(before, action) - before.bets[seat])}"
    return line if apply(before, action).stacks[seat] else line + _ALL_IN


def _ending(record: HandRecord) -> Iterator[str]:
    names, ending = record.names, record.ending
    if surplus := ending.spent[0] - ending.spent[1]:
        yield f"Uncalled bet ({_money(record, abs(surplus))}) returned to {names[surplus < 0]}"
    if ending.folder == NOBODY:
        yield from (_street(record, street) for street in range(ending.street + 1, RIVER + 1))
        yield "*** SHOW DOWN ***"
        for seat in sorted(_SEAT_ORDER, key=lambda seat: (seat == record.mucker, seat != ending.aggressor)):
            if seat == record.mucker:
                yield f"{names[seat]}: mucks hand"
            elif hole := record.holes[seat]:
                yield f"{names[seat]}: shows {_cards(hole)} ({_made_hand(record, seat)})"
    for seat in _SEAT_ORDER:
        if record.collected[seat]:
            yield f"{names[seat]} collected {_money(record, record.collected[seat])} from pot"
    if ending.folder != NOBODY:
        winner = 1 - ending.folder
        hole = record.holes[winner] if winner != record.hero else None
        shown = f"shows {_cards(hole)} ({_made_hand(record, winner)})" if hole else "doesn't show hand"
        yield f"{names[winner]}: {shown}"


def _made_hand(record: HandRecord, seat: int) -> str:
    hole = record.holes[seat]
    assert hole
    return describe(strength(hole, record.board)).lower()


def _summary(record: HandRecord) -> Iterator[str]:
    yield "*** SUMMARY ***"
    yield f"Total pot {_money(record, record.pot)} | Rake {_money(record, record.rake)}"
    if record.board:
        yield f"Board {_cards(record.board)}"
    for number, seat in enumerate(_SEAT_ORDER, 1):
        yield f"Seat {number}: {record.names[seat]} {_ROLES[seat]} {_outcome(record, seat)}"


def _outcome(record: HandRecord, seat: int) -> str:
    ending, hole, won = record.ending, record.holes[seat], f"({_money(record, record.collected[seat])})"
    if seat == ending.folder:
        return (
            f"folded on the {STREET_NAMES[ending.street].title()}" if ending.street else "folded before Flop"
        )
    if ending.folder != NOBODY or not hole:
        return f"collected {won}" if record.collected[seat] else "mucked"
    if seat == record.mucker:
        return f"mucked {_cards(hole)}"
    result = f"won {won}" if record.collected[seat] else "lost"
    return f"showed {_cards(hole)} and {result} with {_made_hand(record, seat)}"
