"""Balances a hand's stated winnings, pot and rake against its bets, to the cent."""

from collections.abc import Iterable, Sequence

from engine.errors import InputError
from engine.game.rules import NOBODY
from engine.histories.events import Event, WrittenHand
from engine.histories.money import ONE, format_money
from engine.histories.record import HandRecord, wagers_at
from engine.histories.referee import Referee

# Where a site states no rake, more than this is missing money.
_MOST_RAKE = 0.1  # of the pot, and a cent for rounding
_MOST_JACKPOT = 2  # big blinds


def settle(
    hand: WrittenHand,
    referee: Referee,
    seat_of: dict[str, int],
    payments: Iterable[Event],
    unmatched: Sequence[int],
) -> HandRecord:
    """`unmatched` is what each seat put in, as written, beyond what the referee's betting holds."""
    referee.require_finished()
    pot, spent = referee.pot, referee.betting.spent
    wagers = wagers_at(referee.betting, referee.big_table)
    wins, extras, stated = [0, 0], [0, 0], False
    nets: dict[int, int] = {}
    cashed: dict[int, int] = {}
    for deed, player, amount, _ in payments:
        if (seat := seat_of.get(player, NOBODY)) == NOBODY:
            if amount and deed == "win":
                raise InputError(f"the stated result is wrong: {player} folded, yet collects")
        elif deed == "win":
            wins[seat] += amount
            stated |= amount > 0
        elif deed == "net":
            nets[seat] = amount
        elif deed == "cash out":
            cashed[seat] = amount
        else:
            extras[seat] += amount if deed == "credit" else -amount

    if nets:
        wins = [nets[seat] - extras[seat] + wagers[seat] + referee.antes[seat] for seat in (0, 1)]
    elif not (stated or cashed):
        if hand.raked_like_a_site:
            raise InputError("cut off: nobody collects the pot")
        return referee.finish(hand.origin)
    uncalled = spent[0] + unmatched[0] - wagers[0], spent[1] + unmatched[1] - wagers[1]
    if cashed:
        to_pay = pot - (hand.rake or 0) + hand.wins_hold_uncalled * sum(uncalled)
        _award_unclaimed(referee, to_pay, wins, [seat for seat in cashed if not wins[seat]])
    paid, held = wins[0] + wins[1], uncalled[0] + uncalled[1]
    if (
        held
        and wins[0] >= uncalled[0]
        and wins[1] >= uncalled[1]
        and _holds_uncalled(hand, referee, paid, held)
    ):
        wins, paid = [wins[0] - uncalled[0], wins[1] - uncalled[1]], paid - held
    else:
        held = 0
    _check_totals(hand, referee, pot, paid, held)
    for seat, amount in cashed.items():
        extras[seat] += amount - wins[seat]
    return referee.finish(hand.origin, (wins[0], wins[1]), (extras[0], extras[1]))


def _award_unclaimed(referee: Referee, to_pay: int, wins: list[int], cashed_out: list[int]) -> None:
    """The site keeps the share of a player who cashed out, and may not say what it was."""
    due = referee.due(referee.pot) or (1, 1)
    winners = [seat for seat in cashed_out if due[seat]]
    unclaimed = to_pay - sum(wins)
    for seat in winners:
        wins[seat] = unclaimed // len(winners)


def _holds_uncalled(hand: WrittenHand, referee: Referee, paid: int, uncalled: int) -> bool:
    """Some sites leave an uncalled bet in the pot and pay it out again; others only do so for a walk."""
    pot = referee.pot
    if hand.rake is not None:
        return 2 * (paid + hand.rake - pot) > uncalled
    if hand.pot in (pot, pot + uncalled):
        return hand.pot != pot
    if paid > pot:
        return hand.raked_like_a_site
    return hand.wins_hold_uncalled and pot - (paid - uncalled) <= _most_rake(hand, referee)


def _most_rake(hand: WrittenHand, referee: Referee) -> float:
    return _MOST_RAKE * referee.pot + ONE / 100 + hand.jackpot * _MOST_JACKPOT * referee.blinds[1]


def _check_totals(hand: WrittenHand, referee: Referee, pot: int, paid: int, held: int) -> None:
    rake = hand.rake
    if hand.pot is not None and hand.pot - held not in (pot, pot - (rake or 0)):
        raise InputError(
            f"the stated pot is {format_money(hand.pot)}, but the bets make {format_money(pot + held)}"
        )
    if rake is not None:
        if paid + rake != pot:
            sums = f"{format_money(paid)} collected and {format_money(rake)} of rake"
            raise InputError(f"the stated result is wrong: {sums} do not make the pot of {format_money(pot)}")
    elif hand.raked_like_a_site and pot - paid > _most_rake(hand, referee):
        raise InputError(
            f"the stated result pays out only {format_money(paid)} of a pot of {format_money(pot)}"
        )
