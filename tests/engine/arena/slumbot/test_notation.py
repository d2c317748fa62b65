import pytest

from engine.arena.slumbot.notation import STACKS, read_actions
from engine.errors import InputError
from engine.game.rules import winnings
from engine.game.view import Public


@pytest.mark.parametrize(
    ("text", "seat", "chips"),
    [
        ("f", 0, 50),
        ("b200b20000f", 0, 200),
        ("b200b300c/b100c/b100c/kk", 0, -500),
        ("cb300c/b300b600c/b900f", 1, -900),
        ("b200c/kb200b19800f", 0, 400),
        ("ck/kk/b100b19900c/", 1, -20_000),
        ("b250b750c/kk/kb1500b6000b19250c/", 1, -20_000),
        ("b20000c", 0, -20_000),
        ("b20000c///", 0, -20_000),
    ],
)
def test_recorded_hands_come_to_their_winnings(text, seat, chips):
    assert winnings(Public(STACKS, (), read_actions(text)).betting, seat, 0.0) == chips


@pytest.mark.parametrize("text", ["b200b1250c/kb750b18650b18750", "b200b1103c/b940c/b778b6957b13136b17957"])
def test_a_short_all_in_is_legal(text):
    assert 0 in Public(STACKS, (), read_actions(text)).betting.stacks


def test_the_slash_after_a_street_may_be_missing():
    assert read_actions("b200c") == read_actions("b200c/")


@pytest.mark.parametrize(
    "text",
    [
        "k",
        "cc",
        "ck/f",
        "b150",
        "b200b250",
        "b200c/kb99",
        "b20001",
        "b200c/b20000",
        "b200c//",
        "f/",
        "b",
        "b0",
        "b20000c/",
    ],
)
def test_illegal_actions_are_refused(text):
    with pytest.raises(InputError, match="break the rules"):
        read_actions(text)
