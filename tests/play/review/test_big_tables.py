from dataclasses import replace

import pytest

from engine.cards.deck import parse_cards
from engine.cards.range_text import parse_range
from engine.game.rules import NOBODY, pot
from engine.histories.big_table import BigTable, DealtPlayer, PreflopAction, position_names
from engine.histories.money import ONE
from engine.histories.views import public_of
from play.practice.yourself import training_hands
from play.review.assumed_ranges import ASSUMED_RANGES, range_key
from play.review.big_preflop import with_true_flop
from play.review.replay import frames
from tests.engine.histories.samples import CASH, read, six_max_record


def scenes(record):
    return [frame["scene"] for frame in frames(record, record.hero, record.names)]


def pots(record):
    return [scene["pot"] + sum(seat["bet"] for seat in scene["seats"]) for scene in scenes(record)]


def test_the_replay_tells_the_real_preflop_with_the_dead_money_in_the_pot():
    assert pots(six_max_record()) == [150, 450, 650, 650, 850, 650]
    assert pots(six_max_record(open_to=1)) == [150, 250, 250, 250, 450, 250]
    _, facing_open, *_, last = frames(six_max_record(), 1, six_max_record().names)
    assert (facing_open["toCall"], facing_open["potOdds"]) == (200, 200 / 650)
    assert [seat["stack"] for seat in last["scene"]["seats"]] == [9700, 10325]
    assert [line["text"] for line in last["scene"]["log"]] == [
        "Preflop",
        "SB · small posts 0.5",
        "BB · river_rat posts 1",
        "UTG · early folds",
        "HJ · middle folds",
        "CO · Zoë raises to 3",
        "BTN · dealer folds",
        "SB · small folds",
        "BB · river_rat calls 2",
        "Flop",
        "BB · river_rat checks",
        "CO · Zoë bets 2 (c-bet)",
        "BB · river_rat folds",
        "CO · Zoë wins the pot: 6.5, less 0.25 of rake",
    ]


def big_blind_three_bets():
    record = six_max_record()
    actions = (
        *record.big_table.actions[:-1],
        PreflopAction(1, "raise", 10 * ONE),
        PreflopAction(4, "call", 10 * ONE),
    )
    return replace(record, big_table=replace(record.big_table, actions=actions), collected=(0, 20 * ONE))


@pytest.mark.parametrize(
    ("record", "raiser", "flop_pot", "behind"),
    [
        (six_max_record(), 1, 650, 9700),
        (six_max_record(1), NOBODY, 250, 9900),
        (big_blind_three_bets(), 0, 2050, 9000),
    ],
    ids=["raised", "limped", "3-bet"],
)
def test_the_engine_is_given_the_real_flop(record, raiser, flop_pot, behind):
    flop = with_true_flop(record, public_of(record).rewind(2)).betting
    assert (flop.street, flop.previous_aggressor, pot(flop), flop.stacks) == (
        1,
        raiser,
        flop_pot,
        (behind, behind),
    )


def test_a_bigger_tables_hands_are_totalled_apart_and_counted_from_the_flop(signed_in, store, upload, listed):
    (entry,) = store(six_max_record())
    upload(CASH)
    assert listed(position="cutoff", pot_type="single_raised", table="bigger") == [entry.pk]
    pages = [signed_in.get("/hands/results/", query).context for query in ({}, {"table": "bigger"})]
    assert [page["scores"][0][1] for page in pages] == [10204, 325]
    assert [row.name for row in pages[1]["frequencies"] if row.own.times] == [
        "Flop, chance to c-bet or barrel"
    ]
    rows = signed_in.get("/hands/statistics/?table=bigger").context["rows"]
    assert {one.name: cells[0][0].taken for one, cells in rows if cells[0][0].chances} == {
        "C-bet flop": 1,
        "WTSD": 0,
        "WWSF": 1,
    }
    assert "Cutoff opens" in signed_in.get(f"/hands/{entry.pk}/").text


def test_a_clone_does_not_learn_from_a_bigger_table(player, store):
    store(six_max_record())
    (heads_up,) = store(read(CASH)[0])
    assert training_hands(player) == [heads_up.hand]


def test_a_hand_in_which_the_owner_folded_is_nobodys(player, store):
    record = six_max_record()
    store(replace(record, hero=NOBODY, big_table=replace(record.big_table, hero=2)))
    assert list(player.uploads.values_list("added", "absent", "question")) == [(0, 1, None)]


@pytest.mark.parametrize(
    ("betting", "keys"),
    [
        ("2r 1c", "big-blind-call-early early-open"),
        ("0r 1c", "small-blind-open big-blind-call-small-blind"),
        ("0c 1k", "small-blind-limp check"),
        ("3c 5r 3c", "limp-call button-open"),
        ("5r 0r 5c", "small-blind-3-bet-late late-call-3-bet"),
        ("2r 4r 5c", "3-bet-early cold-call-3-bet"),
        ("3r 5r 3r 5c", "early-4-bet call-4-bet"),
        ("4r 5r 4r 5r 4c", "5-bet 5-bet"),
    ],
)
def test_a_range_follows_from_position_and_action(betting, keys):
    words = {"r": "raise", "c": "call", "k": "check"}
    actions = [PreflopAction(int(player), words[letter], 0) for player, letter in betting.split()]
    stay = {action.player for action in actions[-2:]}
    actions += [PreflopAction(player, "fold", 0) for player in range(6) if player not in stay]
    table = BigTable(
        tuple(DealtPlayer("", one, ONE, 0, 0, None) for one in position_names(6)), tuple(actions)
    )
    assert [range_key(table, seat) for seat in range(2)] == keys.split()


def test_opening_ranges_widen_towards_the_button():
    widths = {key: parse_range(assumed.text).mean() for key, assumed in ASSUMED_RANGES.items()}
    opens = [widths[f"{position}-open"] for position in ("early", "hijack", "cutoff", "button")]
    assert 0.14 < opens[0] < opens[1] < opens[2] < opens[3] < 0.5


def test_a_bad_range_is_refused_and_stays_in_its_box(signed_in, player):
    for text, cause in (("22+, AKx", "AKx"), ("AA:0", "at least 4")):
        response = signed_in.post("/hands/ranges/limp/", {"text": text})
        assert (response.status_code, text in response.text) == (400, True)
        assert cause in response.context["form"].errors["text"][0]
    signed_in.post("/hands/ranges/limp/", {"text": "22+"})
    assert player.edited_ranges.get().text == "22+"
    signed_in.post("/hands/ranges/limp/", {"reset": ""})
    assert not player.edited_ranges.exists()


def test_a_hand_run_twice_shows_both_boards_and_counts_at_its_equity(store):
    once = read(CASH)[0]
    second = once.board[:4] + tuple(card for card in parse_cards("2d2h2s3d") if card not in once.board)[:1]
    record = replace(once, later_boards=(second,), collected=(sum(once.collected) // 2,) * 2)
    *_, first_run, last = scenes(record)
    assert (first_run["result"], last["result"]["net"]) == (None, -4)
    assert (
        first_run["board"]
        != last["board"]
        == next(one["cards"] for one in last["log"] if one["text"] == "Run 2")
    )
    assert not any("wins" in line["text"] for line in first_run["log"])
    assert store(record)[0].all_in_net == pytest.approx(19992 * 36 / 44 - 10000)


def test_a_cash_out_is_the_result(store):
    once = read(CASH)[0]
    record = replace(once, cash_outs=(160 * once.big_blind - once.collected[0], 0))
    last = scenes(record)[-1]
    assert (last["log"][-1]["text"], last["result"]["net"]) == ("Zoë cashed out for 160", 6000)
    (entry,) = store(record)
    assert entry.net == entry.all_in_net == 6000
