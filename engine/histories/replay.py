"""Replays the events of a written hand before the referee: the one way from any format to a record."""

from collections.abc import Sequence

from engine.errors import InputError
from engine.game.rules import BUTTON, CALL, FOLD, NOBODY, BySeat, can_raise, max_raise_to, to_call
from engine.histories.events import MOVES, POSTS, Event, WrittenHand, WrittenSeat
from engine.histories.money import format_money
from engine.histories.payout import settle
from engine.histories.preflop import follow_preflop
from engine.histories.record import HandRecord
from engine.histories.referee import Referee, require_heads_up

_TAKING_PART = POSTS | MOVES
_MOST_PLAYERS = 23  # a deck has cards for no more


def judge(hand: WrittenHand, any_table: bool = False) -> HandRecord:
    """Raises InputError for a hand that cannot have happened as written, or is not between two players."""
    seats = _dealt_in(hand)
    posts = [event for event in hand.events if event[0] in POSTS]
    start = _start_at_flop if any_table and 2 < len(seats) <= _MOST_PLAYERS else _start_heads_up
    referee, seat_of, events, unmatched = start(hand, seats, posts)
    referee.min_bet = hand.min_bet

    payments = []
    for event in events:
        deed, player, amount, cards = event
        seat = seat_of.get(player, NOBODY)
        if cards and seat != NOBODY:
            referee.reveal(seat, cards)
        if deed in MOVES:
            if seat != NOBODY:
                unmatched[seat] += _move(referee, seat, deed, amount)
            elif deed != "fold":
                raise InputError(f"{player} acts after folding")
        elif deed in POSTS or deed == "show":
            pass
        elif deed == "board":
            referee.deal(cards)
        elif deed == "dealt":
            if referee.hero == NOBODY and not referee.big_table:
                referee.hero = seat
        elif deed == "muck":
            referee.mucker = seat if referee.mucker == NOBODY else referee.mucker
        elif deed == "later board":
            referee.later_boards += (cards,)
        elif deed == "promotion":
            referee.promotion += amount
        else:
            payments.append(event)
    return settle(hand, referee, seat_of, payments, unmatched)


# The referee, the seat of each name, the events left, and what each seat put in that the rules leave out.
_Start = tuple[Referee, dict[str, int], Sequence[Event], list[int]]


def _dealt_in(hand: WrittenHand) -> list[WrittenSeat]:
    seats = hand.seats
    if not seats:
        raise InputError("no seat has a named player")
    if len(seats) != 2:
        playing = {event.player for event in hand.events if event.deed in _TAKING_PART}
        seats = [seat for seat in seats if seat.surely_dealt or seat.name in playing]
    if hand.cap:
        seats = [seat._replace(stack=min(seat.stack, hand.cap)) for seat in seats]
    return seats


def _start_heads_up(hand: WrittenHand, seats: list[WrittenSeat], posts: list[Event]) -> _Start:
    require_heads_up(len(seats))
    big, button = seats
    small_blind = next((post.player for post in posts if post.deed == "small blind"), None)
    if big.name == small_blind if small_blind else big.number == hand.button:
        big, button = button, big
    if big.name == button.name:
        raise InputError(f"two players are named {big.name}")
    seat_of, antes, blinds = {big.name: 0, button.name: 1}, [0, 0], [0, 0]
    for deed, player, amount, _ in posts:
        if deed == "straddle":
            raise InputError(f"{player} posts a straddle, which heads-up play has no place for")
        (antes if deed == "ante" else blinds)[seat_of[player]] += amount

    stated = antes[0], antes[1]
    if antes[0] != antes[1] and min(antes) and (antes[0] == big.stack or antes[1] == button.stack):
        stated = (max(antes),) * 2  # Less than the other's ante is all that a short stack had.
    names = big.shown_as or big.name, button.shown_as or button.name
    referee = Referee(names, (big.stack, button.stack), _blinds(hand, seats, posts), stated)
    bets = referee.betting.bets
    if (blinds[0], blinds[1]) != bets and min(referee.betting.stacks):
        seat = int(blinds[BUTTON] != bets[BUTTON])
        size = "small" if seat == BUTTON else "big"
        raise InputError(f"{referee.names[seat]} posts {format_money(blinds[seat])}, not the {size} blind")
    unmatched = [antes[seat] - referee.antes[seat] + blinds[seat] - bets[seat] for seat in (0, 1)]
    return referee, seat_of, hand.events, unmatched


def _start_at_flop(hand: WrittenHand, seats: list[WrittenSeat], posts: list[Event]) -> _Start:
    if len({seat.name for seat in seats}) < len(seats):
        raise InputError("two players have the same name")
    seats = sorted(seats, key=lambda seat: (seat.number <= hand.button, seat.number))
    # The blinds tell the order of play better than a button that is dead, or that a converter made up.
    posted = {post[:2] for post in posts}
    for first, (small, big) in enumerate(zip(seats, [*seats[1:], seats[0]], strict=True)):
        if ("small blind", small.name) in posted and ("big blind", big.name) in posted:
            seats = seats[first:] + seats[:first]
            break
    blinds = _blinds(hand, seats, posts)
    table, flop = follow_preflop(seats, hand.events, blinds)
    one, other = (table.players[player] for player in table.pair)
    referee = Referee((one.name, other.name), (one.stack, other.stack), blinds, (one.ante, other.ante), table)
    referee.holes = [one.hole, other.hole]
    referee.hero = table.pair.index(table.hero) if table.hero in table.pair else NOBODY
    seat_of = {seats[player].name: seat for seat, player in enumerate(table.pair)}
    before_flop = [event for event in hand.events[:flop] if event.deed not in MOVES]
    unmatched = [table.totals[player] - table.bets[player] for player in table.pair]
    return referee, seat_of, before_flop + hand.events[flop:], unmatched


def _blinds(hand: WrittenHand, seats: Sequence[WrittenSeat], posts: Sequence[Event]) -> BySeat:
    """As stated, or else as posted. A tournament's header may state a level that began during the hand."""
    if hand.blinds and not hand.origin.tournament:
        return hand.blinds
    first = {post.deed: post for post in reversed(posts)}
    small, big = first.get("small blind"), first.get("big blind")
    paid = sum(post.amount for post in posts if big and post.player == big.player)
    all_in = not big or any(seat.name == big.player and seat.stack <= paid for seat in seats)
    if hand.blinds and (all_in or (big and big.amount >= hand.blinds[1])):
        return hand.blinds
    if not big:
        raise InputError("nobody posts a big blind")
    small_blind = small.amount if small else big.amount // 2
    return small_blind, max(big.amount, 2 * small_blind if all_in else 0)


def _move(referee: Referee, seat: int, deed: str, amount: int) -> int:
    """Returns how much more the file says was put in than the rules take: it goes back, uncalled."""
    before = referee.betting
    if deed == "fold":
        referee.act(seat, FOLD)
        return 0
    # Against a player who is all-in, a site may still ask for a check, or for the full big blind.
    if before.actor == before.folder == NOBODY and (not amount or (deed == "call" and not referee.actions)):
        return amount
    if seat != before.actor:
        referee.act(seat, CALL)  # Raises, with the reason.
    bet, owed = before.bets[seat], to_call(before)
    added = amount - bet if deed == "raise to" else amount
    if deed == "raise to" and added <= owed and (added < owed or amount != max_raise_to(before)):
        referee.act(seat, max(amount, 1))  # Likewise.
    if added > owed and deed != "call" and (can_raise(before) or added > before.stacks[seat]):
        referee.act(seat, bet + added)
        return bet + added - referee.actions[-1]
    referee.act(seat, CALL)
    if added == owed or (deed == "call" and not amount):
        return 0
    if added < owed or before.stacks[1 - seat] or (deed == "call" and before.moves):
        raise InputError(f"{referee.names[seat]} puts in {format_money(added)} to call {format_money(owed)}")
    return added - owed  # more than an all-in, which is only a call
