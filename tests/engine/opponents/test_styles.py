import hashlib
from collections import Counter

import numpy as np
import pytest

from benchmarks.styles import habits
from engine.cards.deck import mask_of, parse_cards
from engine.cards.equity_table import board_levels, load_equity_table
from engine.cards.holdings import holding_index
from engine.game.rules import CALL, FOLD, is_legal, pot_fraction
from engine.opponents import reasons
from engine.opponents.crowd import make_crowd
from engine.opponents.personalities import PERSONALITIES
from engine.opponents.standing import PREFLOP_STANDING, standing_on_board
from engine.opponents.styles import ALL_STYLES, BLIND_STYLE, STYLES
from tests.engine.opponents.spots import erratic_views, view

FOLDING = {reasons.OPEN_FOLD, reasons.PREFLOP_FOLD, reasons.LET_GO, reasons.BLIND_FOLD}
PASSIVE = {
    getattr(reasons, name)
    for name in (
        *("LIMP", "FREE_FLOP", "DEFEND", "TRAP", "PRICED_IN", "RESPECT_THE_BETTOR"),
        *("POT_CONTROL", "GIVE_UP", "CALL_DOWN", "UNBEATEN", "CHASE", "BLIND_CALL"),
    )
}
TO_THE_RIVER = (250, CALL, CALL, CALL, CALL, CALL, CALL)
BOARD_PLAYS = view("2c3d", "Ah Kh Qh Jh Th", (*TO_THE_RIVER, 9750))


@pytest.fixture(scope="module")
def rulings():
    views = [*erratic_views(150), BOARD_PLAYS]
    return [
        (spot, style.rule(spot, seed, hand_number=seed))
        for style in [*ALL_STYLES.values(), *make_crowd(15, seed=1)]
        for seed, spot in enumerate(views)
    ]


def test_there_are_fourteen_styles_and_five_of_them_are_personalities():
    assert len({style.tendencies for style in STYLES.values()}) == 14
    assert len(PERSONALITIES) == 5
    assert {personality.style for personality in PERSONALITIES.values()} <= set(STYLES.values())


def test_every_mix_is_legal_complete_and_holds_the_action_taken(rulings):
    for spot, ruling in rulings:
        assert all(is_legal(spot.betting, action) for action in ruling.mix)
        assert sum(ruling.mix.values()) == pytest.approx(1)
        assert ruling.action in ruling.mix


def test_every_rule_fires_and_its_words_fit_the_action(rulings):
    fired = set()
    for _, ruling in rulings:
        fired.add(rule := ruling.rule)
        assert min(ruling.action, 1) == (FOLD if rule in FOLDING else CALL if rule in PASSIVE else 1)
    assert fired == set(range(reasons.RULE_COUNT))


def test_no_reason_denies_what_the_mix_does(rulings):
    denials = [ruling for _, ruling in rulings if ruling.reason.startswith("I do not")]
    assert {len(ruling.mix) for ruling in denials} == {1}


def test_actions_are_drawn_as_often_as_the_mix_says():
    style, spot = STYLES["balanced"], view("8h7h", "Kh 9h 2c", (250, CALL, CALL, 300))
    mix, drawn = style.rule(spot, 0).mix, Counter(style.act(spot, seed) for seed in range(4000))
    assert len(mix) > 1
    assert {action: count / 4000 for action, count in drawn.items()} == pytest.approx(mix, abs=0.025)


@pytest.mark.parametrize("style", [*STYLES.values(), *make_crowd(14, seed=2)], ids=lambda style: style.name)
def test_nobody_who_looks_folds_aces_or_the_nuts(style):
    assert FOLD not in style.rule(view("AhAd", actions=[100_000], stack=100_000), 0).mix
    assert FOLD not in style.rule(view("AhKh", "Qh Jh Th 2c 3d", (*TO_THE_RIVER, 9750)), 0).mix
    assert FOLD not in style.rule(BOARD_PLAYS, 0).mix


def test_the_blind_player_plays_every_holding_alike():
    for board, actions in (("", [250]), ("Qh Jh Th 2c 3d", (*TO_THE_RIVER, 300))):
        nuts, trash = (BLIND_STYLE.rule(view(hole, board, actions), 5) for hole in ("AhKh", "7c4d"))
        assert nuts == trash
        assert len(nuts.mix) == 3


def test_the_size_teller_bets_bigger_as_a_bluff():
    spots = [view(hole, "Kc Js 8d 3h 2c", TO_THE_RIVER) for hole in ("KdKh", "5d4h")]
    value, bluff = (
        pot_fraction(spot.betting, max(STYLES["size-teller"].rule(spot, 0).mix)) for spot in spots
    )
    assert value < 0.5 < 1 < bluff


def test_the_gear_changer_bluffs_more_in_every_second_stretch():
    spot = view("5d4h", "Kc Js 8d 3h 2c", TO_THE_RIVER)
    first, second, third = (
        1 - STYLES["gear-changer"].rule(spot, 0, hand).mix[CALL] for hand in (0, 300, 600)
    )
    assert second > 3 * first == 3 * third > 0


def test_the_trapper_usually_checks_a_set():
    spot = view("9d9c", "9h 5s 2c", (250, CALL, CALL))
    assert STYLES["trapper"].rule(spot, 0).mix[CALL] > 0.7 > 0.3 > STYLES["balanced"].rule(spot, 0).mix[CALL]


def test_styles_live_up_to_their_names():
    station, maniac, nit, fitter = (
        habits(STYLES[name], hands=400) for name in ("calling-station", "maniac", "nit", "fit-or-fold")
    )
    assert station["folds"] < 25 < 60 < fitter["folds"]
    assert station["bets"] < 20 < 65 < maniac["bets"]
    assert nit["plays"] < 45 < 90 < maniac["plays"]


@pytest.mark.parametrize("board", ["Kh 9h 2c", "Kh 9h 2c 2d", "Kh 9h 2c 2d 7h"])
def test_a_standing_is_the_share_of_holdings_with_more_equity(board):
    table, mask, holding = (
        load_equity_table(),
        mask_of(parse_cards(board)),
        holding_index(*parse_cards("Th9s")),
    )
    levels = board_levels(table, mask)
    for share in (0.3, 1.0):
        likely = levels[(levels > 0) & (share >= PREFLOP_STANDING)]
        expected = np.mean(likely > levels[holding]) + np.mean(likely == levels[holding]) / 2
        assert standing_on_board(table, holding, mask, share) == pytest.approx(expected, abs=0.01)


def test_a_crowd_depends_on_its_seed_but_not_on_its_size():
    crowd = make_crowd(150, seed=3)
    assert crowd[:20] == make_crowd(20, seed=3) != make_crowd(20, seed=4)
    assert len({player.tendencies for player in crowd}) == len({player.name for player in crowd}) == 150
    assert sum(player.tendencies.looks == 0 for player in crowd) == 10


def test_the_styles_and_the_crowd_are_frozen(rulings):
    """Every strength figure is measured against these players. Add a new style rather than change one."""
    behaviour = [
        [(action, round(chance, 4)) for action, chance in ruling.mix.items()] for _, ruling in rulings
    ]
    numbers = [[round(value, 6) for value in style.tendencies] for style in make_crowd(150, seed=0)]
    assert hashlib.sha256(repr((behaviour, numbers)).encode()).hexdigest()[:16] == "8d44f6bdcda2fd73"
