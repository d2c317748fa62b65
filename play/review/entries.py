"""Works out a finished hand's row in the list."""

from engine.cards.deck import format_cards
from engine.cards.holdings import holding_index
from engine.game.rules import NOBODY
from engine.histories.record import HandRecord
from engine.histories.views import to_chips
from play.models import Hand
from play.review.models import Entry
from play.review.spots import line_of


def new_entry(hand: Hand, record: HandRecord) -> Entry:
    """Not yet saved. Every hand but an imported one joins the queue for grading."""
    hole, line = record.holes[hand.seat], line_of(record.steps)
    return Entry(
        hand=hand,
        player_id=hand.serializable_value("player"),
        kind=hand.kind,
        played_at=hand.started_at,
        opponent=record.names[1 - hand.seat],
        seat=hand.seat,
        holding=holding_index(*hole) if hole else None,
        board=format_cards(record.board),
        line=line,
        pot_type=min(line.partition("/")[0].count("r"), Entry.PotType.FOUR_BET),
        reached=Entry.Reached.SHOWDOWN if record.ending.folder == NOBODY else record.ending.street,
        pot=to_chips(record, record.pot),
        net=to_chips(record, record.nets[hand.seat]),
        grading=Entry.Grading.NOT_ASKED if hand.kind == Hand.Kind.IMPORTED else Entry.Grading.QUEUED,
    )
