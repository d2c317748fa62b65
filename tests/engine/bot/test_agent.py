import pickle

import pytest

from engine.bot.agent import Bluffr
from engine.bot.dials import Dials
from engine.bot.reads.report import report_read
from engine.errors import InputError
from engine.game.dealer import deal_cards, play_hand
from engine.opponents.styles import STYLES


def play(bluffr, style, hands, first=0):
    for number in range(first, first + hands):
        agents = (bluffr, STYLES[style]) if number % 2 else (STYLES[style], bluffr)
        play_hand(agents, (10_000, 10_000), deal_cards(number), (number, number + 1_000_000))
    return bluffr


@pytest.mark.parametrize("style", ["calling-station", "maniac", "nit"])
def test_it_names_a_style_within_two_hundred_hands(style):
    assert report_read(play(Bluffr(reads=True), style, 5).read)["style"] is None
    assert report_read(play(Bluffr(reads=True), style, 200).read)["style"] == style.replace("-", " ")


def test_a_new_gear_shows_within_about_two_hundred_hands():
    bluffr = play(play(Bluffr(reads=True), "nit", 600), "maniac", 200, first=600)
    leans = {rate["key"]: rate["lean"] for rate in report_read(bluffr.read)["rates"]}
    assert leans["bets_postflop"] > 0


def test_it_keeps_its_read_through_a_pickle_and_has_none_with_reads_off():
    bluffr = play(Bluffr(reads=True), "nit", 20)
    assert pickle.loads(pickle.dumps(bluffr)).read.to_json() == bluffr.read.to_json()
    assert play(Bluffr(), "nit", 2).read is None


def test_it_refuses_a_dial_out_of_range():
    with pytest.raises(InputError, match="looseness"):
        Bluffr(dials=Dials(0, 3))


@pytest.mark.parametrize("style", ["maniac", "nit"])
def test_it_bends_nothing_while_it_says_that_it_is_watching(style):
    bluffr, seen = Bluffr(reads=True), set()
    for number in range(101):
        report = report_read(play(bluffr, style, 1, first=number).read)
        seen.add(("watching" in report["summary"], any(rate["lean"] for rate in report["rates"])))
    assert seen - {(False, False)} == {(True, False), (False, True)}
