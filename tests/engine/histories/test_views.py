from engine.cards.deck import format_cards
from engine.game.rules import CALL, is_over
from engine.histories.views import decisions, public_of
from tests.engine.histories.samples import CASH, PHH, random_record, read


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
