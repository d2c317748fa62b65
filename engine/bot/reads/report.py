"""A read in plain words, from the same leans that bend the mix. Nothing here knows any cards in play."""

from typing import NamedTuple, TypedDict

from engine.bot.reads.families import family_of
from engine.bot.reads.rates import RATE_COUNT, RATE_KEYS
from engine.bot.reads.read import Read
from engine.bot.reads.solved_responses import PREFLOP_RATES, SHALLOWEST, readiness
from engine.bot.reads.state import CHANCES, LEANS, NORMS, TAKEN, evidence_for


class _Words(NamedTuple):
    label: str
    habit: str  # takes the rate
    when_high: str
    when_low: str


# fmt: off
_WORDS = (  # by rate
    _Words("Raises preflop", "You raise {:.0%} of the time before the flop",
           "calls your raises with more hands", "folds more often to your raises"),
    _Words("Folds preflop", "You fold to {:.0%} of raises before the flop",
           "raises more weak hands", "raises fewer weak hands and more good ones"),
    _Words("Bets postflop", "You bet {:.0%} of the time after the flop",
           "calls further down with medium hands", "folds more often to your bets"),
    _Words("Folds postflop", "You fold to {:.0%} of bets after the flop",
           "bluffs more", "drops its bluffs and bets weaker hands for value"),
    _Words("3-bets", "You 3-bet {:.0%} of raises",
           "calls your 3-bets with more hands", "folds more often to your 3-bets"),
    _Words("Folds to a 3-bet", "You fold to {:.0%} of 3-bets",
           "3-bets more weak hands", "3-bets for value and not as a bluff"),
    _Words("C-bets", "You c-bet {:.0%} of flops",
           "calls your c-bets with more hands", "believes your c-bets, and your turn bets after them"),
    _Words("Folds to a c-bet", "You fold to {:.0%} of c-bets",
           "c-bets more weak hands", "c-bets for value and not as a bluff"),
    _Words("Second barrels", "You follow {:.0%} of your flop bets with a turn bet",
           "calls your second barrels with more hands",
           "believes your second barrels, and bets when you give up"),
    _Words("Folds to a second barrel", "You fold to {:.0%} of second barrels",
           "fires the turn with more weak hands", "fires the turn for value and not as a bluff"),
    _Words("River bets", "You bet {:.0%} of rivers",
           "calls your river bets with more hands", "folds more often to your river bets"),
    _Words("Folds to a river bet", "You fold to {:.0%} of river bets",
           "bluffs more rivers", "drops its river bluffs and bets weaker hands for value"),
    _Words("Small river bets shown as bluffs", "You have shown a bluff after {:.0%} of your small river bets",
           "calls that size more often", "folds more often to that size"),
    _Words("Big river bets shown as bluffs", "You have shown a bluff after {:.0%} of your big river bets",
           "calls that size more often", "folds more often to that size"),
)
# fmt: on


class RateReport(TypedDict):
    key: str
    label: str
    rate: float | None
    norm: float
    chances: float
    evidence: float
    lean: float


class ReadReport(TypedDict):
    style: str | None
    summary: str
    hands: int
    weight: float
    rates: list[RateReport]
    adjustments: list[str]


def report_read(read: Read) -> ReadReport:
    family, leans = family_of(read), read.state[LEANS:]
    summary = f"Bluffr's read is that {family.habit}." if family else "Bluffr is still watching how you play."
    leaning = sorted((rate for rate in range(RATE_COUNT) if leans[rate]), key=lambda rate: -abs(leans[rate]))
    if leaning and read.weight == 0:
        summary += " Its adjustments have been losing, so it has set them aside for now."
    return ReadReport(
        style=family.name if family else None,
        summary=summary,
        hands=read.hands,
        weight=read.weight,
        rates=[_report_rate(read, rate) for rate in range(RATE_COUNT)],
        adjustments=[]
        if read.weight == 0
        else [*(_explain_lean(read, rate) for rate in leaning), *_solving(read)],
    )


def describe_rate(read: Read, rate: int) -> str:
    figures = _report_rate(read, rate)
    return f"{_WORDS[rate].habit.format(figures['rate'])}, against a norm of {figures['norm']:.0%}"


def _explain_lean(read: Read, rate: int) -> str:
    response = _WORDS[rate].when_high if read.state[LEANS + rate] > 0 else _WORDS[rate].when_low
    if rate in PREFLOP_RATES and readiness(read.state):
        response = f"solves for that where it can, and elsewhere {response}"
    return f"{describe_rate(read, rate)}, so Bluffr {response}."


def _solving(read: Read) -> list[str]:
    """The sentence on the solver's response, if it plays."""
    stacks = f"with {SHALLOWEST} big blinds or more"
    sentence = (
        f"You stray after the flop, so {stacks} Bluffr solves the preflop against you, and sees more flops."
    )
    return [sentence] * (readiness(read.state) > 0)


def _report_rate(read: Read, rate: int) -> RateReport:
    taken, chances, norm, lean = (float(read.state[block + rate]) for block in (TAKEN, CHANCES, NORMS, LEANS))
    return RateReport(
        key=RATE_KEYS[rate],
        label=_WORDS[rate].label,
        rate=taken / chances if chances else None,
        norm=norm,
        chances=chances,
        evidence=evidence_for(read.state, rate),
        lean=lean or 0.0,  # never minus zero
    )
