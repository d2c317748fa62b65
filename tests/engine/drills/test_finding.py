from dataclasses import replace

import pytest

from engine.cards.deck import parse_cards
from engine.drills.finding import find_spot, lines_of
from engine.drills.kinds import KINDS, PUSH_FOLD, PUSH_FOLD_DEPTHS, TEXTURES, Topic, kind_of, pot_type
from engine.drills.spots import DrillSpot, without_history
from engine.errors import InputError
from engine.game.rake import Rake
from engine.game.rules import BIG_BLIND, BIG_BLIND_SEAT, FLOP, PREFLOP, all_in_to, pot
from engine.game.view import Public
from engine.histories.views import public_of
from play.review.spots import SPOT_NAMES, line_of, turns
from tests.engine.histories.samples import random_record


def test_every_kind_of_spot_in_review_is_the_same_kind_of_drill():
    assert set(SPOT_NAMES) <= set(KINDS)
    seen = set()
    for seed in range(150):
        steps = public_of(random_record(seed)).steps
        for step, turn in zip(steps, turns(line_of(steps)), strict=True):
            assert kind_of(step.before).replace("vs-c-bet", "flop-vs-bet") == turn.spot
            seen.add(turn.spot)
    assert len(seen) > 12


@pytest.mark.parametrize(
    "kind", [kind for kind in KINDS if KINDS[kind].street == PREFLOP and kind != PUSH_FOLD]
)
def test_a_spot_is_of_its_kind(blueprint, kind):
    assert kind_of(find_spot(Topic(kind), blueprint, seed=1).public.betting) == kind


def test_push_or_fold_is_short_and_has_no_other_move(blueprint):
    public = find_spot(Topic(PUSH_FOLD, seat="big-blind"), blueprint, seed=0).public
    assert public.stacks[0] // BIG_BLIND in PUSH_FOLD_DEPTHS
    assert public.actions == (all_in_to(public.rewind(0).betting),)


def test_a_spot_has_the_seat_depth_pot_and_flop_that_were_asked_for(blueprint):
    public = find_spot(Topic("flop-barrel", "big-blind", 40, "3-bet", "monotone"), blueprint, seed=0).public
    assert (public.betting.actor, public.stacks, pot_type(public)) == (BIG_BLIND_SEAT, (4000, 4000), "3-bet")
    assert (kind_of(public.betting), len({card & 3 for card in public.board})) == ("flop-barrel", 1)


@pytest.mark.parametrize(
    ("topic", "cause"),
    [
        (Topic("open", seat="big-blind"), "never comes up for the big blind"),
        (Topic("flop-barrel", pot="limped"), "never comes up in a limped pot"),
        (Topic("open", texture="dry"), "no pot type or flop"),
    ],
)
def test_an_impossible_topic_says_why(topic, cause):
    with pytest.raises(InputError, match=cause):
        lines_of(topic)


def test_stacks_too_short_for_a_topic_say_so(blueprint):
    with pytest.raises(InputError, match="hardly ever"):
        find_spot(Topic("river-barrel", depth=20, pot="4-bet"), blueprint, seed=0)


@pytest.mark.parametrize(
    ("flop", "names"),
    [
        ("Ks7d2c", {"dry"}),
        ("As4s2d", {"two-tone", "connected", "ace-high"}),
        ("9h8h5h", {"monotone", "connected", "low"}),
        ("QsQd7c", {"paired"}),
    ],
)
def test_flop_textures(flop, names):
    assert {name for name, fits in TEXTURES.items() if fits(parse_cards(flop))} == names


def test_a_spot_survives_being_stored_and_keeps_its_pot_without_its_history():
    public = Public((9000, 10000), parse_cards("Ks7d2c"), (250, 900, 0, 600), ante=10)
    spot = DrillSpot(public, flop_ranges=("AA", "KK"), rake=Rake(0.05), told_from=FLOP)
    for one in (spot, replace(spot, rake=Rake(0.05, 300))):
        assert DrillSpot.from_json(one.to_json()) == one
    bare = without_history(public, FLOP).betting
    assert (pot(bare), bare.stacks, bare.bets) == (pot(public.betting), public.betting.stacks, (600, 0))
