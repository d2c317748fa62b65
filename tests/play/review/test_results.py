import random

import numpy as np
import pytest

from engine.arena.statistics import mean_and_margin
from engine.cards.deck import format_cards
from engine.game.rules import NOBODY
from engine.histories.money import ONE
from engine.histories.views import to_chips
from play.review import chart
from play.review.luck import adjust_some
from play.review.models import Entry
from play.review.spots import SPOT_NAMES, line_of, turns
from tests.engine.histories.samples import CASH, SECOND_CASH, TOURNAMENT, changed, random_record, read


def results(client, **query):
    return client.get("/hands/results/", query).context


def totals(context):
    return [total for _, total, _ in context["scores"]]


def test_each_kind_of_hand_is_kept_apart(signed_in, player, finished_hand, upload):
    for kind, count in (("played", 1), ("assisted", 2), ("practice", 3)):
        for _ in range(count):
            finished_hand(player, kind=kind)
    upload(CASH)
    assert totals(results(signed_in))[0] == 250
    assert [totals(results(signed_in, kind=kind))[0] for kind in ("assisted", "practice", "imported")] == [
        500,
        750,
        10204,
    ]


def test_an_all_in_counts_at_its_equity_and_keeps_its_rake(upload, player):
    upload(CASH)
    assert player.entries.earliest("pk").all_in_net == pytest.approx(10000 * (2 * 36 / 44 - 1) - 8)


def test_the_graph_parts_showdowns_from_the_rest_in_big_blinds_and_in_money(signed_in, upload, store):
    upload(CASH)
    store(*(random_record(seed) for seed in range(30)))
    records = read(CASH) + [random_record(seed) for seed in range(30)]
    lines = {name: (total, money) for name, total, _, money in results(signed_in)["lines"]}
    for name, showdown in (("At showdown", True), ("Without showdown", False)):
        chosen = [one for one in records if (one.ending.folder == NOBODY) == showdown]
        assert lines[name][0] == sum(to_chips(one, one.nets[one.hero]) for one in chosen)
        assert lines[name][1] == pytest.approx(
            {
                symbol: sum(one.nets[one.hero] for one in chosen if one.origin.symbol == symbol) / ONE
                for symbol in "$€"
            }
        )
    drawn = results(signed_in, money="$")["chart"]
    assert (len(drawn.lines), "$0" in [tick.label for tick in drawn.down]) == (5, True)


def test_tournament_chips_and_the_tables_play_money_are_not_money(signed_in, player, finished_hand, upload):
    finished_hand(player)
    upload(TOURNAMENT)
    assert [results(signed_in, kind=kind)["currencies"] for kind in ("played", "imported")] == [[], []]


def test_a_hand_is_adjusted_the_same_whether_or_not_the_loser_shows(upload, player):
    upload(SECOND_CASH)
    upload(changed(SECOND_CASH, "mucked [8c 3c]", "mucked"))
    shown, hidden = player.entries.all()
    assert shown.luck_net == pytest.approx(hidden.luck_net)
    assert hidden.luck_net < hidden.all_in_net == hidden.net


def test_luck_adjustment_takes_the_luck_out_of_hands_that_are_checked_down(signed_in, player, finished_hand):
    dice = random.Random(1)
    for _ in range(30):
        cards = dice.sample(range(52), 9)
        deal = {"hole": cards[:2], "opponent_hole": cards[2:4], "board": cards[4:]}
        finished_hand(player, actions=[0] * 8, **{name: format_cards(one) for name, one in deal.items()})
    assert adjust_some()
    assert not adjust_some()
    raw, _, adjusted = (score for *_, score in results(signed_in)["scores"])
    assert raw.margin > 20
    assert (adjusted.bb_per_100, adjusted.margin) == pytest.approx((0, 0), abs=1e-6)


def test_frequencies_stand_beside_the_opponents(signed_in, player, finished_hand):
    for seat, actions in ((1, [250, -1]), (1, [250, -1]), (1, [250, -1]), (1, [-1]), (0, [-1])):
        finished_hand(player, seat=seat, actions=actions, board="")
    context = results(signed_in)
    assert context["opponent"] == "Bluffr"
    assert context["frequencies"] == [
        ("Button, first to act", (4, (25, 0, 75)), (0, ()), (1, (100, 0, 0))),
        ("Big blind against an open", (0, ()), (0, ()), (3, (100, 0, 0))),
    ]


def test_a_line_tells_whose_turn_it_was_and_who_had_the_lead():
    for record in map(random_record, range(200)):
        for turn, (before, _) in zip(turns(line_of(record.steps)), record.steps, strict=True):
            assert turn.seat == before.actor
            assert turn.spot in SPOT_NAMES
            assert turn.spot.endswith("barrel") == (
                before.previous_aggressor == before.actor and not before.raises
            )


def test_the_band_ends_at_the_margin_of_the_total():
    chips = np.random.default_rng(1).normal(20, 500, (3, 4000))
    drawn = chart.draw(chips)
    top, bottom = (float(drawn.down[end].label.replace(",", "")) for end in (-1, 0))
    heights = [top - (top - bottom) * float(point.split(",")[1]) / drawn.size for point in drawn.band.split()]
    mean, margin = mean_and_margin(chips[-1])
    middle = len(heights) // 2
    assert heights[middle - 1 : middle + 1] == pytest.approx(
        [40 * (mean + margin), 40 * (mean - margin)], rel=0.01
    )


def test_one_even_hand_can_be_drawn():
    assert chart.draw(np.zeros((3, 1))).lines[0] == "0.0,1000.0 1000.0,1000.0"


def test_results_open_with_the_ev_loss_and_its_trend(signed_in, player, finished_hand):
    losses = [80, 120] * 10 + [0, 40] * 10
    for loss in losses:
        player.entries.filter(pk=finished_hand(player).pk).update(grading=Entry.Grading.DONE, loss=loss)
    finished_hand(player)
    page = signed_in.get("/hands/results/")
    trend = page.context["loss"]
    assert (trend.overall.hands, trend.overall.bb_per_100, trend.direction) == (40, 60, "falling")
    assert [half.bb_per_100 for half in trend.halves] == [100, 20]
    assert page.text.index("EV loss") < page.text.index("Winnings")
