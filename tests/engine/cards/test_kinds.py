import pytest

from engine.cards import kinds
from engine.cards.deck import mask_of, parse_cards


@pytest.mark.parametrize(
    ("hole", "board", "kind"),
    [
        ("AcQd", "9h5h2s", kinds.UNPAIRED),
        ("AcQd", "9h9s2s", kinds.UNPAIRED),
        ("Ac9d", "9h5h2s", kinds.PAIRS_THE_BOARD),
        ("7c7d", "Kh5h2s", kinds.POCKET_PAIR),
        ("AsQs", "9h5h2s", kinds.WEAK_FLUSH_DRAW),
        ("AsQs", "9h5h2s8d", kinds.UNPAIRED),
        ("6hQd", "Kh9h2h", kinds.WEAK_FLUSH_DRAW),
        ("8c7d", "9h5h2s", kinds.INSIDE_STRAIGHT_DRAW),
        ("8c7d", "9h6h2s", kinds.OPEN_STRAIGHT_DRAW),
        ("Qh3h", "9h8h2s", kinds.GOOD_FLUSH_DRAW),
        ("AhQd", "Kh9h2h", kinds.BEST_FLUSH_DRAW),
        ("8h7h", "9h5h2s", kinds.COMBO_DRAW),
    ],
)
def test_a_holding_is_told_by_its_best_draw_or_else_its_pair(hole, board, kind):
    assert kinds.holding_kind(mask_of(parse_cards(hole)), mask_of(parse_cards(board))) == kind
