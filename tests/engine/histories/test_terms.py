import math
from dataclasses import replace

import pytest

from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import CALL, FOLD, pot
from engine.histories.record import HandRecord, Origin
from engine.histories.terms import rake_of, with_antes
from engine.histories.views import public_of

FOLDED = HandRecord(
    names=("Ann", "Bob"),
    stacks=(20_000, 20_000),
    small_blind=100,
    big_blind=200,
    holes=(None, None),
    board=(),
    actions=(FOLD,),
    collected=(200, 0),
    origin=Origin(),
)


def checked_down(total, rake):
    return replace(FOLDED, actions=(total // 2, *[CALL] * 7), collected=(total - rake, 0))


@pytest.mark.parametrize(
    ("hands", "rake"),
    [
        ([], NO_RAKE),
        ([(1000, 45)], Rake(0.045, math.inf)),
        ([(1000, 45), (2010, 90), (8000, 300), (30_000, 300)], Rake(0.045, 150)),
        ([(30_000, 300)], Rake(0.05, 150)),
    ],
)
def test_the_rate_and_the_cap_are_read_from_what_was_taken(hands, rake):
    assert rake_of([FOLDED, *(checked_down(*hand) for hand in hands)]) == rake


@pytest.mark.parametrize("antes", [(40, 40), (80, 0)])
def test_antes_join_the_pot_and_leave_the_stacks_behind_as_they_were(antes):
    record = replace(FOLDED, antes=antes)
    start = public_of(record).rewind(0)
    betting = with_antes(record, start).betting
    assert (pot(betting), betting.stacks) == (190, start.betting.stacks)
