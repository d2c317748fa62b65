import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.deck import parse_cards
from engine.cards.holdings import HOLDING_COUNT, STARTING_HAND, STARTING_HAND_NAMES, holding_index
from engine.cards.range_text import MAX_RANGE_LENGTH, format_range, parse_range
from engine.errors import InputError


def hands(text):
    return {STARTING_HAND_NAMES[cell] for cell in STARTING_HAND[parse_range(text) > 0]}


def weight(text, cards):
    return float(parse_range(text)[holding_index(*parse_cards(cards))])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("QQ+", "QQ KK AA"),
        ("66-44", "44 55 66"),
        ("44-66", "44 55 66"),
        ("AK", "AKs AKo"),
        ("KAs", "AKs"),
        ("K9s+", "K9s KTs KJs KQs"),
        ("T9s+", "T9s"),
        ("AQ+", "AQs AQo AKs AKo"),
        ("A5s-A3s", "A5s A4s A3s"),
        ("T9s-76s", "T9s 98s 87s 76s"),
        ("a10o; kk\r\n22\t33,,", "ATo KK 22 33"),
        ("\ufeffJJ – 99, KK +", "JJ TT 99 KK AA"),
        ("AA,KK:0", "AA"),
        ("AK-JTs", "AKs KQs QJs JTs"),
        ("AQs:0,75", "AQs"),
        ("AA:0,33,KK:0,66", "AA KK"),
        ("AA:1,22", "AA 22"),
        ("AA:0,75s", "75s"),
        ("AA:0, 55", "55"),
        ("KK+,AA:0,55", "KK 55"),
        ("KK:0.5,AA:0,55", "KK 55"),
        ("AA@50,55", "AA 55"),
        ("", ""),
    ],
)
def test_notation_names_the_right_hands(text, expected):
    assert hands(text) == set(expected.split())


@pytest.mark.parametrize(("text", "count"), [("AA", 6), ("AKs", 4), ("AKo", 12), ("AhKd", 1), ("any", 1326)])
def test_an_entry_has_all_its_combinations(text, count):
    assert parse_range(text).sum() == count


@pytest.mark.parametrize(
    "text",
    [
        "AKo:0.25",
        "AKo:.25",
        "AKo:25%",
        "AKo:2.5e-1",
        "2d2c: 1,AhKd: 0.25,AsKd: 0.9931",
        "KdAh:0.25",
        "A♥K♦ : 0.25",
        "QQ,[25.0]AQs, AKo[/25.0],[50]JJ[/50]",
        "AK,AhKd:0.25",
        "AKo:0,25",
        "AKo:0,25;QQ:1,0",
        "AKo:25,0 %",
        "AKo@25",
        "[25,0]AKo[/25,0]",
        "AhK:0.25",
        "AKd:0.25",
        "AKhd:0.25",
    ],
)
def test_weights_read_as_other_tools_write_them(text):
    assert weight(text, "AhKd") == 0.25


@pytest.mark.parametrize(
    ("text", "holdings"),
    [
        ("AhQh-AhTh", "AhQh AhJh AhTh"),
        ("AhQh+", "AhQh AhKh"),
        ("Ts9s-8s7s", "Ts9s 9s8s 8s7s"),
        ("AcT", "AcTc AcTd AcTh AcTs"),
        ("TAc", "AcTc AcTd AcTh AcTs"),
        ("AsA", "AsAc AsAd AsAh"),
        ("AKss", "AsKs"),
        ("AK♠", "AcKs AdKs AhKs AsKs"),
    ],
)
def test_suits_may_be_named_in_a_run_or_for_one_card(text, holdings):
    expected = {holding_index(*parse_cards(one)) for one in holdings.split()}
    assert set(np.flatnonzero(parse_range(text))) == expected


@pytest.mark.parametrize(
    ("text", "named"),
    [("T9s+", "AKs-T9s"), ("AQs:0,75", "AQs:0.75"), ("22+,AA:0,55", "AA:0.55"), ("QQ@0.5", "in percent")],
)
def test_an_entry_with_two_readings_gets_a_warning(text, named):
    warnings = []
    parse_range(f"AKs+,K9s+,{text}", warnings.append)
    assert [named in warning for warning in warnings] == [True]


@pytest.mark.parametrize(
    "entry",
    [
        "AX",
        "A",
        "AAs",
        "AhAh",
        "AhKdQc",
        "AKs-QTs",
        "AKs-AQo",
        "AA-A2",
        "AA:",
        "AA:1.5",
        "AA:-1",
        "AA:nan",
        "AA:1e999",
        "[50]AA",
        "AA++",
    ],
)
def test_a_bad_entry_is_named(entry):
    with pytest.raises(InputError) as error:
        parse_range(f"KK,{entry},QQ")
    assert entry in str(error.value)


def test_an_overlong_range_is_refused():
    with pytest.raises(InputError, match="at most"):
        parse_range("AA," * MAX_RANGE_LENGTH)


@given(st.text("AKQT92shdo+-:@.,%[]/015 e", max_size=16))
def test_any_text_gives_a_range_or_a_clear_error(text):
    try:
        weights = parse_range(text)
    except InputError:
        return
    assert ((weights >= 0) & (weights <= 1)).all()


def test_a_written_range_reads_back():
    generator = np.random.default_rng(1)
    weights = (generator.random(HOLDING_COUNT) ** 8 * (generator.random(HOLDING_COUNT) < 0.5)).astype(
        np.float32
    )
    np.testing.assert_allclose(parse_range(format_range(weights)), weights, rtol=1e-3)


def test_whole_starting_hands_are_written_by_name():
    assert format_range(parse_range("AKs:0.5,AA,AhQd")) == "AA,AKs:0.5,AhQd"
