import pytest

from engine.cards.deck import format_cards
from engine.game.rules import CALL, FLOP, is_over, pot
from engine.histories.views import decisions, public_of, side_chips
from tests.engine.histories.samples import CASH, PHH, nets, random_record, read, six_max_record


def test_amounts_are_kept_in_big_blinds():
    public = public_of(read(CASH)[0])
    assert public.stacks == (10000, 12252)
    assert public.actions == (250, 1000, CALL, 1250, CALL, CALL, 10002, CALL)


def test_a_decision_sees_only_its_own_cards_and_the_board_so_far():
    seen = [
        (one.position, format_cards(one.view.hole), format_cards(one.view.board))
        for one in decisions(read(PHH)[0])
    ]
    assert seen == [(1, "9s8s", ""), (2, "9s8s", "Ts7h2d"), (4, "9s8s", "Ts7h2dKc")]


def test_rounding_keeps_every_action_legal_and_every_all_in():
    for record in (random_record(seed, short=False) for seed in range(600)):
        public = public_of(record)
        assert is_over(public.betting)
        assert (len(public.actions), public.betting.street) == (len(record.actions), record.ending.street)


@pytest.mark.parametrize(("open_to", "middle", "aside"), [(3, 650, 0), (1, 200, 50)])
def test_a_bigger_table_reaches_the_flop_with_its_real_pot_and_stacks(open_to, middle, aside):
    record = six_max_record(open_to)
    (decision,) = decisions(record)
    betting = decision.view.betting
    assert (decision.position, decision.seat, decision.action, betting.street) == (3, 1, 200, FLOP)
    assert (pot(betting), side_chips(record)) == (middle, aside)
    assert betting.stacks == (10000 - 100 * open_to,) * 2


def test_a_bigger_table_tells_each_position_and_line():
    record = six_max_record()
    assert (record.positions, record.table_size, nets(record)) == (("big_blind", "cutoff"), 6, ("-3", "3.25"))
    assert [record.big_table.line(player) for player in record.big_table.pair] == [("call",), ("open",)]
