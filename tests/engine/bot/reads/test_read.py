import json
import math

import numpy as np
import pytest

from engine.bot.reads.rates import RATE_KEYS
from engine.bot.reads.read import Read
from engine.bot.reads.report import report_read
from engine.bot.reads.state import FIRST_WEIGHT, LEANS
from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.dealer import finish_hand
from engine.game.rules import BIG_BLIND_SEAT, CALL, FOLD
from tests.engine.bot.reading import read_of, spot

HOLE = parse_cards("Qc7d")  # about an average hand, so its luck is near 0
WON = finish_hand(BIG_BLIND_SEAT, HOLE, spot(300, 900, FOLD), None)
LOST = finish_hand(BIG_BLIND_SEAT, HOLE, spot(300, 900, 2000, FOLD), None)


def lean(read, key):
    return read.state[LEANS + RATE_KEYS.index(key)]


def after(read, hands):
    for hand in hands:
        read = read.after(hand)
    return read


@pytest.mark.parametrize("key", RATE_KEYS)
def test_a_gap_does_nothing_up_to_the_dead_zone_and_is_full_at_twice_that(blueprint, key):
    gaps = (0.149, 0.225, 0.3, 0.5, -0.149, -0.225, -0.35)
    leans = [lean(read_of(blueprint, **{key: gap}), key) for gap in gaps]
    assert leans == pytest.approx([0, 0.5, 1, 1, 0, -0.5, -1])


def test_more_evidence_leans_further_up_to_a_cap(blueprint):
    leans = [lean(read_of(blueprint, chances, c_bets=0.5), "c_bets") for chances in (1, 8, 16, 100, 200)]
    assert leans[0] == 0 < leans[1] < leans[2] < leans[3] == leans[4] == 1


def test_every_count_fades_each_hand(blueprint):
    hand = finish_hand(BIG_BLIND_SEAT, HOLE, spot(CALL, FOLD), None)
    rates = read_of(blueprint).after(hand).to_json()["rates"]
    assert rates.pop("raises_preflop") == pytest.approx([40 * 0.995, 100 * 0.995 + 1])
    assert np.allclose(list(rates.values()), [40 * 0.995, 100 * 0.995])


def test_the_weight_starts_low_and_rises_with_winnings(blueprint):
    weights = [after(Read.new(blueprint), [WON] * hands).weight for hands in (0, 5, 10, 40)]
    assert weights[0] == FIRST_WEIGHT < weights[1] < weights[2] < weights[3] == 1


def test_the_weight_falls_to_zero_when_adjusted_hands_lose_however_much_was_won_before(blueprint):
    read = after(read_of(blueprint, won=100_000, c_bets=0.5), [LOST] * 30)
    assert read.weight == 0
    assert report_read(read)["adjustments"] == []
    assert "set them aside" in report_read(read)["summary"]
    assert after(read, [WON] * 200).weight > 0.5


def test_hands_lost_without_an_adjustment_do_not_brake_the_weight(blueprint):
    assert after(read_of(blueprint, 1000, won=100_000), [LOST] * 30).weight == 1


def test_a_read_survives_json_to_the_bit(blueprint):
    read = after(Read.new(blueprint), [WON, LOST, WON] * 20)
    assert np.array_equal(Read.from_json(json.loads(json.dumps(read.to_json())), blueprint).state, read.state)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "only version 1"),
        ({"won": math.nan}, "won"),
        ({"hands": -1}, "hands"),
        ({"rates": {"c_bets": [3, 2]}}, "c_bets"),
        ({"rates": {"c_bets": "many"}}, "c_bets"),
    ],
)
def test_a_damaged_read_is_refused_with_the_cause(blueprint, damage, cause):
    with pytest.raises(InputError, match=cause):
        Read.from_json(Read.new(blueprint).to_json() | damage, blueprint)


def test_a_new_read_is_still_watching(blueprint):
    report = json.loads(json.dumps(report_read(Read.new(blueprint)), allow_nan=False))
    assert (report["style"], report["adjustments"], report["hands"]) == (None, [], 0)
    assert [rate["rate"] for rate in report["rates"]] == [None] * 14


def test_the_words_come_from_the_leans_strongest_first(blueprint):
    report = report_read(read_of(blueprint, folds_to_barrels=0.2, folds_postflop=-0.35, c_bets=0.1))
    assert report["adjustments"] == [
        "You fold to 5% of bets after the flop, against a norm of 40%, "
        "so Bluffr drops its bluffs and bets weaker hands for value.",
        "You fold to 60% of second barrels, against a norm of 40%, "
        "so Bluffr fires the turn with more weak hands.",
        "You stray after the flop, so with 60 big blinds or more "
        "Bluffr solves the preflop against you, and sees more flops.",
    ]
