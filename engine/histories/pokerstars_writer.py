"""Writes PokerStars' text, which is what trackers import."""

from collections.abc import Iterator
from itertools import groupby

from engine.cards.deck import format_cards
from engine.cards.evaluator import describe
from engine.game.rules import BIG_BLIND_SEAT, BOARD_SIZES, BUTTON, NOBODY, RIVER, STREET_NAMES, apply
from engine.game.view import Step
from engine.game.words import action_word, street_total
from engine.histories.big_table import DealtPlayer
from engine.histories.money import CURRENCY_CODES, format_money
from engine.histories.record import HandRecord, strength
from engine.histories.times import EASTERN, UNKNOWN_TIME

_SEAT_ORDER = (BUTTON, BIG_BLIND_SEAT)
_ROLES = {"small_blind": " (small blind)", "big_blind": " (big blind)", "button": " (button)"}
_RUNS = ("FIRST ", "SECOND ", "THIRD ")
_ALL_IN = " and is all-in"


def write_hand(record: HandRecord, ends_tournament: bool = False) -> str:
    """One hand, with the empty lines that part it from the next."""
    parts = (_opening, _posts, _before_flop, _betting, _ending, *[_places] * ends_tournament, _summary)
    return "\n".join(line for part in parts for line in part(record)) + "\n\n\n\n"


def _money(record: HandRecord, amount: int) -> str:
    text = format_money(amount)
    # Three decimals would read as a group of thousands.
    return record.origin.symbol + text + ("0" if text[-4:-3] == "." else "")


def _seating(record: HandRecord) -> list[DealtPlayer]:
    """From the small blind on."""
    players = record.whole_table.players
    return list(players if record.big_table else players[::-1])


def _cards(cards: tuple[int, ...]) -> str:
    return f"[{format_cards(cards, ' ')}]"


def _header(record: HandRecord) -> str:
    origin = record.origin
    blinds = f"{_money(record, record.small_blind)}/{_money(record, record.big_blind)}"
    if origin.tournament.upper().startswith(("TOURNAMENT #", "ZOOM TOURNAMENT #")):
        event = origin.tournament if "," in origin.tournament else f"{origin.tournament}, 0+0"
        game = f"{event} Hold'em No Limit - {origin.level or 'Level I'} ({blinds})"
    else:
        code = f" {CURRENCY_CODES[origin.symbol]}" if origin.symbol in CURRENCY_CODES else ""
        game = f" Hold'em No Limit ({blinds}{code})"
    at = (origin.played_at or UNKNOWN_TIME).astimezone(EASTERN)
    return f"PokerStars Hand #{record.serial}: {game} - {at:%Y/%m/%d} {at.hour}:{at:%M:%S} ET"


def _opening(record: HandRecord) -> Iterator[str]:
    size = record.table_size
    table = record.origin.table or ("Heads-up" if size == 2 else "Ring")
    seats = next((seats for seats in (2, 3, 6, 9) if seats >= size), size)
    yield _header(record)
    yield f"Table '{table}' {seats}-max Seat #{size if record.big_table else 1} is the button"
    for number, player in enumerate(_seating(record), 1):
        yield f"Seat {number}: {player.name} ({_money(record, player.stack)} in chips)"


def _posts(record: HandRecord) -> Iterator[str]:
    if record.promotion:
        yield f"Cash Drop to Pot : total {_money(record, record.promotion)}"
    for name, _, stack, ante, _, _ in _seating(record):
        if ante:
            yield f"{name}: posts the ante {_money(record, ante)}{_ALL_IN * (ante == stack)}"
    for place, (name, position, stack, ante, blind, _) in enumerate(_seating(record)):
        if blind:
            small = place == 0 and position != "big_blind"
            post = "straddle" if blind > record.big_blind else "small blind" if small else "big blind"
            yield f"{name}: posts {post} {_money(record, blind)}{_ALL_IN * (ante + blind == stack)}"
    yield "*** HOLE CARDS ***"
    table = record.whole_table
    if table.hero != NOBODY:
        hero = table.players[table.hero]
        yield f"Dealt to {hero.name} {_cards(hero.hole)}" if hero.hole else f"Dealt to {hero.name}"


def _before_flop(record: HandRecord) -> Iterator[str]:
    """At a bigger table."""
    table = record.whole_table
    bets = [player.blind for player in table.players]
    for place, word, total in table.actions:
        name, _, stack, ante, _, hole = table.players[place]
        line = f"{name}: {word}s"
        if word == "raise":
            line += f" {_money(record, total - max(bets))} to {_money(record, total)}"
        elif word == "call":
            line += f" {_money(record, total - bets[place])}"
        elif word == "fold" and hole and place != table.hero:
            line += f" {_cards(hole)}"
        bets[place] = total
        yield line + _ALL_IN * (ante + total == stack)
    for player, total, called in zip(table.players, table.totals, table.bets, strict=True):
        if record.big_table and total > called:
            yield f"Uncalled bet ({_money(record, total - called)}) returned to {player.name}"


def _street(board: tuple[int, ...], street: int, run: str = "") -> str:
    before, dealt = BOARD_SIZES[street - 1], BOARD_SIZES[street]
    groups = filter(None, (board[:before], board[before:dealt]))
    return f"*** {run}{STREET_NAMES[street].upper()} *** {' '.join(map(_cards, groups))}"


def _runs(record: HandRecord) -> Iterator[tuple[str, tuple[int, ...]]]:
    boards = record.board, *record.later_boards
    return zip(_RUNS if record.later_boards else [""], boards, strict=False)


def _betting(record: HandRecord) -> Iterator[str]:
    for street, steps in groupby(record.steps, lambda step: step.before.street):
        if street:
            yield _street(record.board, street)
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
    if surplus := (ending.spent[0] - record.wagers[0]) - (ending.spent[1] - record.wagers[1]):
        yield f"Uncalled bet ({_money(record, abs(surplus))}) returned to {names[surplus < 0]}"
    if ending.folder == NOBODY:
        for run, board in _runs(record):
            yield from (_street(board, street, run) for street in range(ending.street + 1, RIVER + 1))
        yield "*** SHOW DOWN ***"
        for seat in sorted(_SEAT_ORDER, key=lambda seat: (seat == record.mucker, seat != ending.aggressor)):
            if seat == record.mucker:
                yield f"{names[seat]}: mucks hand"
            elif hole := record.holes[seat]:
                yield f"{names[seat]}: shows {_cards(hole)} ({_made_hand(record, seat)})"
    for seat in _SEAT_ORDER:
        won, cash_out = record.collected[seat], record.cash_outs[seat]
        if cash_out and won + cash_out >= 0:
            yield f"{names[seat]} cashed out the hand for {_money(record, won + cash_out)}"
            continue
        if won:
            yield f"{names[seat]} collected {_money(record, won)} from pot"
        if cash_out:
            yield f"{names[seat]}: Pays Cashout Risk ({_money(record, -cash_out)})"
    if ending.folder != NOBODY:
        winner = 1 - ending.folder
        hole = record.holes[winner] if winner != record.hero else None
        shown = f"shows {_cards(hole)} ({_made_hand(record, winner)})" if hole else "doesn't show hand"
        yield f"{names[winner]}: {shown}"


def _places(record: HandRecord) -> Iterator[str]:
    winner = record.nets[1] > 0
    yield f"{record.names[not winner]} finished the tournament in 2nd place"
    yield f"{record.names[winner]} wins the tournament - congratulations!"


def _made_hand(record: HandRecord, seat: int) -> str:
    hole = record.holes[seat]
    assert hole
    return describe(strength(hole, record.board)).lower()


def _summary(record: HandRecord) -> Iterator[str]:
    yield "*** SUMMARY ***"
    yield f"Total pot {_money(record, record.pot)} | Rake {_money(record, record.rake)}"
    if record.later_boards:
        yield f"Hand was run {'twice' if len(record.later_boards) == 1 else 'three times'}"
    yield from (f"{run}Board {_cards(board)}" for run, board in _runs(record) if board)
    for number, player in enumerate(_seating(record), 1):
        role = _ROLES.get(player.position, "") + " (small blind)" * (number == 1 and not record.big_table)
        saw_flop = player.name in record.names
        outcome = _outcome(record, record.names.index(player.name)) if saw_flop else "folded before Flop"
        if saw_flop and record.cash_outs[record.names.index(player.name)]:
            outcome += " (pot not awarded as player cashed out)"
        yield f"Seat {number}: {player.name}{role} {outcome}"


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
