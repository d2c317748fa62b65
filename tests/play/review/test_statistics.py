from collections import Counter
from datetime import UTC, datetime

import pytest
from django_tasks_db.models import DBTaskResult

from engine.blueprint.file import default_blueprint_path, load_blueprint
from engine.game.rules import CALL, FOLD, NOBODY
from engine.game.view import Public
from engine.histories.acpc import read_betting
from engine.preflop.charts import chart_at
from play.compute.runner import runner
from play.review import self_play
from play.review.entries import count_some
from play.review.models import Entry
from play.review.statistics import DONE, STATISTICS, count_events
from play.review.tallies import Rate
from tests.engine.histories.samples import CASH, TOURNAMENT, random_record

STACKS = (10_000, 10_000)


def told(events):
    """Each chance, with + if it was taken."""
    chances = {key: one.chances for key, one in STATISTICS.items() if key != "check_raise"}
    return {key + "+" * bool(events >> DONE & bits) for key, bits in chances.items() if events & bits}


@pytest.mark.parametrize(
    ("betting", "big_blind", "button"),
    [
        ("f", "", "vpip pfr limp"),
        ("cc/cc/r200f", "vpip pfr wtsd wwsf+", "vpip+ pfr limp+ wtsd wwsf"),
        ("r250r900f", "vpip+ pfr+ three_bet+", "vpip+ pfr+ limp fold_to_three_bet+"),
        ("cr400r1200f", "vpip+ pfr+ fold_to_three_bet+", "vpip+ pfr+ limp+ three_bet+"),
        # Nobody can 3-bet an all-in, and a called one has seen the flop.
        ("r10000c///", "vpip+ pfr wtsd+ wsd+ wwsf+", "vpip+ pfr+ limp wtsd+ wsd wwsf"),
        (
            "r200c/cr400c/cr900c/cr2000f",
            "vpip+ pfr three_bet fold_to_c_bet_flop fold_to_c_bet_turn fold_to_c_bet_river+ "
            "check_raise_flop check_raise_turn check_raise_river wtsd wwsf+",
            "vpip+ pfr+ limp c_bet_flop+ c_bet_turn+ c_bet_river+ wtsd wwsf",
        ),
        # A delayed bet is no c-bet; nor is one after a raise or a donk bet.
        (
            "r200c/cc/cr400r900f",
            "vpip+ pfr three_bet check_raise_turn+ wtsd wwsf+",
            "vpip+ pfr+ limp c_bet_flop wtsd wwsf",
        ),
        (
            "r200c/cr400r900c/r2000f",
            "vpip+ pfr three_bet fold_to_c_bet_flop check_raise_flop+ wtsd wwsf+",
            "vpip+ pfr+ limp c_bet_flop+ wtsd wwsf",
        ),
        ("r200c/r400c/cc/cc", "vpip+ pfr three_bet wtsd+ wsd+ wwsf+", "vpip+ pfr+ limp wtsd+ wsd wwsf"),
        (
            "r200r800c/r1400f",
            "vpip+ pfr+ three_bet+ c_bet_flop+ wtsd wwsf+",
            "vpip+ pfr+ limp fold_to_three_bet fold_to_c_bet_flop+ wtsd wwsf",
        ),
    ],
)
def test_a_hand_counts_as_trackers_count_it(betting, big_blind, button):
    steps = Public(STACKS, actions=read_betting(betting, STACKS)).steps
    assert list(map(told, count_events(steps, (True, False)))) == [
        set(big_blind.split()),
        set(button.split()),
    ]


def test_the_margin_is_wilsons():
    # The worked examples of the interval: 81 of 263, and 0 of 20.
    assert Rate(81, 263).interval == pytest.approx((25.53, 36.62), abs=0.01)
    assert Rate(0, 20).interval == pytest.approx((0, 16.11), abs=0.01)
    assert Rate(0, 20).margin == pytest.approx(16.11, abs=0.01)
    assert [Rate(81, 263, figure, 1).verdict for figure in (24, 25, 37, 38)] == ["higher", "", "", "lower"]


def statistics(client, **query):
    return client.get("/hands/statistics/", query).context


def test_each_figure_of_each_split_links_to_exactly_its_hands(signed_in, store, upload):
    records = [random_record(seed) for seed in range(60)]
    store(*records)
    upload(CASH + "\n" + TOURNAMENT)
    (whole,) = statistics(signed_in)["columns"]
    assert whole.tally.rates["wtsd"].taken == 3 + sum(one.ending.folder == NOBODY for one in records)
    for split in ("position", "depth", "stake", "opponent"):
        context = statistics(signed_in, split=split)
        assert sum(one.tally.winnings.chips for one in context["columns"]) == whole.tally.winnings.chips
        cells = {statistic.name: cells for statistic, cells in context["rows"]}["VPIP"]
        assert sum(rate.taken for rate, _ in cells) == whole.tally.rates["vpip"].taken
        for rate, address in cells[-2:]:
            counts = [
                signed_in.get(address + end).context["page"].paginator.count for end in ("&taken=yes", "")
            ]
            assert counts == [rate.taken, rate.chances]


def test_the_result_beside_the_statistics_is_that_of_the_results_page(signed_in, store):
    store(*map(random_record, range(20)))
    score, raw = (
        statistics(signed_in)["columns"][0].tally.winnings.score,
        signed_in.get("/hands/results/").context["scores"][0][2],
    )
    assert (score.bb_per_100, score.margin) == pytest.approx((raw.bb_per_100, raw.margin))


def test_an_opponents_page_shows_their_side_and_only_their_hands(signed_in, upload, store):
    upload(CASH + "\n" + TOURNAMENT)
    store(random_record(1))
    name, _, winnings, query = signed_in.get("/hands/opponents/?opponent=RAT").context["rows"][0]
    assert (name, winnings.score.hands, winnings.chips) == ("river_rat", 2, 10204)
    page = signed_in.get(f"/hands/opponent/{query}").context
    assert [(one.heading, *one.tally.rates["wsd"][:2]) for one in page["columns"]] == [
        (name, 0, 2),
        ("You", 2, 2),
    ]
    assert signed_in.get("/hands/opponent/?against=river_rat&site=Winamax").status_code == 404


def test_bluffrs_figure_is_weighed_by_the_depths_and_seats_that_were_played(
    signed_in, player, finished_hand, monkeypatch
):
    def events(*actions):
        return count_events(Public(STACKS, actions=actions).steps, (False, False))[1]

    limps, folds = (1, events(CALL, FOLD)), (1, events(FOLD))
    own = {20: Counter({limps: 90, folds: 10}), 100: Counter({limps: 10, folds: 90})}
    monkeypatch.setattr("play.review.tallies.own_events", lambda _: own)
    for stack in (2000, 10_000, 10_000, 10_000):
        finished_hand(player, stacks=[stack, 10_000], actions=[FOLD], board="")
    rates = statistics(signed_in)["columns"][0].tally.rates
    assert (rates["limp"].bluffr, rates["wtsd"].bluffr) == (pytest.approx(30), None)


def test_bluffrs_figures_are_measured_in_the_background_and_kept(
    signed_in, player, finished_hand, monkeypatch, tmp_path
):
    monkeypatch.setattr(self_play, "HANDS", 600)
    monkeypatch.setattr(self_play, "_measured", {})
    monkeypatch.setattr(self_play, "cache_folder", lambda: tmp_path)
    finished_hand(player)
    finished_hand(player, seat=0)

    def measure():
        self_play._measured.clear()
        DBTaskResult.objects.all().delete()
        assert statistics(signed_in)["unmeasured"] == 1
        runner.run_all()
        return statistics(signed_in)["columns"][0].tally.rates

    rates = measure()
    assert 20 < rates["pfr"].bluffr < rates["vpip"].bluffr < 100
    assert 50 <= rates["wwsf"].bluffr < 55  # One of the two wins each pot, and both win a split one.
    (kept,) = tmp_path.glob("self-play/*.npy")
    written = kept.stat().st_mtime_ns
    assert (measure(), kept.stat().st_mtime_ns) == (rates, written)

    shipped = self_play.load_preflop()
    retrained = shipped._replace(origin=shipped.origin.model_copy(update={"created": datetime.now(UTC)}))
    monkeypatch.setattr(self_play, "load_preflop", lambda: retrained)
    assert statistics(signed_in)["unmeasured"] == 1


def test_bluffrs_figure_before_the_flop_is_the_books(monkeypatch, tmp_path):
    monkeypatch.setattr(self_play, "HANDS", 4000)
    monkeypatch.setattr(self_play, "cache_folder", lambda: tmp_path)
    counts = self_play._measure(default_blueprint_path(), 10, "", lambda _: True)
    limp = STATISTICS["limp"].chances << DONE
    limped = sum(hands for _, events, hands in counts if events & limp) / 4000
    mix = chart_at(load_blueprint(), Public((1000, 1000))).mix
    assert limped == pytest.approx(mix.probabilities[list(mix.actions).index(CALL)].mean(), abs=0.04)


def test_hands_stored_without_statistics_get_them_in_the_background(signed_in, player, finished_hand, upload):
    finished_hand(player)
    upload(CASH)
    counted = list(Entry.objects.order_by("pk").values())
    Entry.objects.update(
        events=None, opponent_events=None, depth=0, hole_order=None, stake="", site="", money=0
    )
    assert "3 older hands are still being counted" in signed_in.get("/hands/statistics/").text
    assert (count_some(), count_some()) == (True, False)
    assert list(Entry.objects.order_by("pk").values()) == counted
