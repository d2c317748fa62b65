"""Hand histories for the tests: the small files beside this one, and seeded random hands."""

import io
import random
from datetime import UTC, datetime
from pathlib import Path

from engine.cards.deck import parse_cards
from engine.game import rules
from engine.histories.big_table import BigTable, DealtPlayer, PreflopAction, position_names
from engine.histories.files import read_stream
from engine.histories.money import ONE, format_money
from engine.histories.record import HandRecord, Origin
from engine.histories.referee import Referee

FILES = Path(__file__).parent / "files"
CASH, TOURNAMENT, PHH, ACPC = (
    (FILES / name).read_text(encoding="utf-8")
    for name in ("cash.txt", "tournament.txt", "hand.phh", "match.log")
)
SITES = {path.stem: path.read_text(encoding="utf-8") for path in sorted((FILES / "sites").iterdir())}
FIRST_CASH, SECOND_CASH = CASH.split("\n\n\n\n")
CENT = ONE // 100


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(read_stream(io.BytesIO(data), "file", **options))


def nets(record):
    return tuple(map(format_money, record.nets))


def changed(text, *pairs):
    """Make replacements, each of which must find something."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def six_max_record(open_to=3):
    """At $0.50/$1 Zoë opens (or limps, for 1) in the cutoff; the big blind folds to her flop bet."""
    names, hole = ["small", "river_rat", "early", "middle", "Zoë", "dealer"], parse_cards("AhKd")
    players = tuple(
        DealtPlayer(name, position, 100 * ONE, 0, blind, hole if name == "Zoë" else None)
        for name, position, blind in zip(names, position_names(6), [ONE // 2, ONE, 0, 0, 0, 0], strict=True)
    )
    first, second = ("raise", "call") if open_to > 1 else ("call", "check")
    actions = [(2, "fold", 0), (3, "fold", 0), (4, first, open_to * ONE), (5, "fold", 0)]
    actions += [(0, "fold", ONE // 2), (1, second, open_to * ONE)]
    return HandRecord(
        names=("river_rat", "Zoë"),
        stacks=(100 * ONE, 100 * ONE),
        small_blind=ONE // 2,
        big_blind=ONE,
        holes=(None, hole),
        board=parse_cards("Ks7d2c"),
        actions=(rules.CALL, 2 * ONE, rules.FOLD),
        collected=(0, 2 * open_to * ONE + 25 * CENT),
        hero=1,
        origin=Origin("PokerStars", "4001", "Vega", symbol="$"),
        big_table=BigTable(players, tuple(map(PreflopAction._make, actions)), hero=4),
    )


def random_record(seed, antes=True, short=True):
    dice = random.Random(seed)
    small, big = dice.choice([(50, 100), (10, 25), (100, 200), (8, 16)])
    ante = dice.choice([0, 0, 5]) if antes else 0
    depths = [big * 3, big * 30, big * 300] + [big] * short
    stacks = [dice.randint(depth // 2 + 6, depth + 6) * CENT for depth in dice.choices(depths, k=2)]
    referee = Referee(["big one", "button"], tuple(stacks), (small * CENT, big * CENT), (ante * CENT,) * 2)
    deck = tuple(dice.sample(range(52), 9))
    referee.holes, referee.hero = [deck[:2], deck[2:4]], dice.randrange(2)

    betting, actions = referee.betting, []
    while not rules.is_over(betting):
        options = [rules.CALL] * 5 + [rules.FOLD]
        if rules.can_raise(betting):
            low, high = rules.min_raise_to(betting), rules.max_raise_to(betting)
            options += [low, high, dice.randrange(low, min(high, 3 * low) + 1, CENT)]
        actions.append(dice.choice([option for option in options if rules.is_legal(betting, option)]))
        betting = rules.apply(betting, actions[-1])
    dealt = 5 if betting.folder == rules.NOBODY else rules.BOARD_SIZES[betting.street]
    referee.replay(deck[4 : 4 + dealt], actions)
    at = datetime(2024, 1 + seed % 12, 15, seed % 24, 30, 5, tzinfo=UTC)
    return referee.finish(Origin("PokerStars", str(seed), "Vega", symbol="$", played_at=at))
