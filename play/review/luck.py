"""A stored hand's result with the luck taken out."""

from collections.abc import Mapping

from engine.bot.luck import HandValues, hand_values, luck_adjusted
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.holdings import holding_index
from engine.cards.matchups import load_matchups, matchup_equity
from engine.game.agent import Hole, Mix
from engine.game.dealer import finish_hand
from engine.game.rules import BOARD_SIZES, CALL, FOLD, NOBODY, RIVER, is_over
from engine.game.view import Public
from engine.histories.record import HandRecord
from engine.histories.views import public_of, to_chips
from play.hands.decisions import StoredDecision
from play.models import Hand
from play.review.models import Entry
from play.review.records import record_for

_BATCH = 50  # hands
_PASSIVE = {"fold": FOLD, "check": CALL, "call": CALL}


def adjust_some() -> bool:
    """Fill in the adjusted results of a few new hands. False when there were none."""
    entries = list(Entry.objects.filter(luck_net=None).select_related("hand").order_by("pk")[:_BATCH])
    for entry in entries:
        record = record_for(entry.hand)
        known = entry.kind != Hand.Kind.IMPORTED and all(record.holes)
        mixes = {one["number"]: _mix(one) for one in entry.hand.decisions} if known else None
        public = entry.hand.public if known else public_of(record)  # only the first has the antes
        entry.all_in_net, entry.luck_net = adjusted_results(record, public, entry.seat, entry.net, mixes)
    Entry.objects.bulk_update(entries, ["all_in_net", "luck_net"])
    return bool(entries)


def adjusted_results(
    record: HandRecord, public: Public, seat: int, net: int, mixes: Mapping[int, Mix] | None = None
) -> tuple[float, float]:
    """All-in adjusted and luck-adjusted chips. An imported hand keeps its rake and antes in both."""
    hole, other = record.holes[seat], record.holes[1 - seat]
    # A bigger table's hands are here because their cards were worth a flop, so their luck does not cancel.
    if record.big_table:
        return (_at_equity(record, seat, net),) * 2
    if not hole or not is_over(public.betting):
        return net, net
    mucked = public.betting.folder == NOBODY and (not other or record.mucker != NOBODY)
    if not other:  # Leaving out the hands that were mucked would leave out only wins. Any cards can stand in.
        spare = (card for card in range(DECK_SIZE) if card not in hole and card not in record.board)
        other = next(spare), next(spare)
    values = _values(public, hole, other, seat, mixes)
    if record.later_boards or any(record.cash_outs):
        all_in = _at_equity(record, seat, net)
    else:
        all_in = net if mucked else net + values.all_in_adjusted - values.raw
    # A site shows an observer only the cards that reach a showdown, and those are not a fair sample.
    fair_sample = record.hero == seat or not record.origin.site
    return all_in, all_in + (values.aivat - values.all_in_adjusted if fair_sample else 0)


def _values(
    public: Public, hole: Hole, other: Hole, seat: int, mixes: Mapping[int, Mix] | None
) -> HandValues:
    """`hand_values`, with one call of a kernel for most imported hands in place of two."""
    folded = public.betting.folder != NOBODY
    if mixes is not None or not (folded or public.betting.street == RIVER):
        return hand_values(public, (other, hole) if seat else (hole, other), seat, mixes)
    hand = finish_hand(seat, hole, public, None if folded else other)
    return HandValues(hand.winnings, hand.winnings, luck_adjusted(hand))


def _at_equity(record: HandRecord, seat: int, net: int) -> float:
    """An all-in's share of the pot after the rake. Cashing out has taken the luck out already."""
    hole, other, ending = record.holes[seat], record.holes[1 - seat], record.ending
    all_in = ending.folder == NOBODY and ending.street < RIVER and record.wagers[0] == record.wagers[1]
    if not (all_in and hole and other) or record.cash_outs[seat]:
        return net
    board = mask_of(record.board[: BOARD_SIZES[ending.street]])
    equity = matchup_equity(load_matchups(), holding_index(*hole), holding_index(*other), board)
    return net + equity * to_chips(record, sum(record.collected)) - to_chips(record, record.collected[seat])


def _mix(decision: StoredDecision) -> Mix:
    return {_PASSIVE.get(one["action"], one["to"]): one["probability"] for one in decision["options"]}
