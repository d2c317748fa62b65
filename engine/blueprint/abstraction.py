"""The abstraction, as data. A blueprint file carries its own copy, so it always plays as it was trained."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from engine.cards.holdings import STARTING_HAND_COUNT
from engine.cards.kinds import KIND_COUNT
from engine.errors import InputError

MAX_LINES = 20_000  # betting lines on one street; a menu past this is refused before its tree is built


def _ascending(values: tuple[float, ...]) -> tuple[float, ...]:
    if list(values) != sorted(set(values)):
        raise ValueError("must be in ascending order")
    return values


Positive = Annotated[float, Field(gt=0, le=10_000)]
Sizes = Annotated[tuple[Positive, ...], Field(min_length=1, max_length=10), AfterValidator(_ascending)]
Bands = Annotated[tuple[Positive, ...], Field(max_length=31), AfterValidator(_ascending)]
Edges = Annotated[
    tuple[Annotated[float, Field(gt=0, lt=1)], ...], Field(max_length=254), AfterValidator(_ascending)
]
Stacks = Annotated[tuple[Annotated[int, Field(ge=2, le=1000)], ...], Field(min_length=1, max_length=100)]


class Abstraction(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = Field(ge=1, le=1000)
    # Fractions of the pot. All-in is always offered too.
    first_sizes: Sizes
    reraise_sizes: Sizes
    max_bets: int = Field(ge=3, le=6)
    # Equities against a random hand at which a new card group begins.
    flop_edges: Edges
    turn_edges: Edges
    river_edges: Edges
    splits_draws: bool
    splits_pairs: bool = False  # the nine splits also tell how a holding with no draw is paired
    # Stack-to-pot ratios, at the start of the street, at which a new band begins.
    preflop_bands: Bands
    postflop_bands: Bands
    # After the flop, a line with fewer bets than this tells apart kinds of board, or of earlier betting.
    texture_depth: int = Field(default=0, ge=0, le=6)
    memory_depth: int = Field(default=0, ge=0, le=6)
    # The depths that training deals, in big blinds, each equally often. The most played are repeated.
    stacks: Stacks = (20, 20, 25, 30, 40, 45, 55, 70, 80, *[100] * 5, 120, 150, *[200] * 4)

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if 4 * len(self.first_sizes) * (len(self.reraise_sizes) + 1) ** (self.max_bets - 1) > MAX_LINES:
            raise ValueError("the bet menu makes too many betting lines")
        return self

    @property
    def group_counts(self) -> tuple[int, int, int, int]:
        """Card groups by street."""
        flop, turn, river = (len(edges) + 1 for edges in (self.flop_edges, self.turn_edges, self.river_edges))
        return STARTING_HAND_COUNT, flop * self.kind_counts[1], turn * self.kind_counts[2], river

    @property
    def kind_counts(self) -> tuple[int, int, int, int]:
        """By street, the ways in which a band of equity is split."""
        kinds = KIND_COUNT if self.splits_draws else 1
        return 1, kinds, kinds, 1

    @property
    def bet_sizes(self) -> dict[str, list[float]]:
        """The menu as the API shows it."""
        menus = {"first": self.first_sizes, "reraise": self.reraise_sizes}
        return {
            name: [int(s) if s == int(s) else round(s, 3) for s in sizes] for name, sizes in menus.items()
        }


def _percent(text: str) -> tuple[float, ...]:
    return tuple(round(float(word) / 100, 4) for word in text.split())


# Groups narrow toward the top, because large pots are played there.
V3 = Abstraction(
    version=3,
    first_sizes=(1 / 3, 0.5, 1, 1.5, 2),
    reraise_sizes=(0.5, 1),
    max_bets=4,
    flop_edges=_percent("23 29 35 40 45 50 55 60 65 69 73 77 81 84 87 90 93 95.5 97.5"),
    turn_edges=_percent("15 22 29 36 43 50 56 62 68 73 78 82 86 89 92 94.5 96.5 98 99.2"),
    river_edges=_percent(
        "4 8 12 16 20 24 28 32 36 40 44 48 52 55 58 61 64 67 70 73 "
        "76 78.5 81 83 85 87 88.5 90 91.5 93 94 95 96 96.8 97.6 98.4 98.8 99.2 99.6"
    ),
    splits_draws=True,
    preflop_bands=(16, 23, 33, 50, 83, 116),
    postflop_bands=(0.45, 0.9, 1.8, 3.1, 5.2, 8.7, 14.7, 25, 41),
)
V2 = V3.model_copy(
    update={"version": 2, "first_sizes": (0.5, 1.0, 2.0), "reraise_sizes": (1.0,), "splits_draws": False}
)
V4 = V3.model_copy(
    update={
        "version": 4,
        "first_sizes": (1 / 3, 0.5, 0.75, 1.25, 2.0),
        "splits_pairs": True,
        "texture_depth": 2,
        "memory_depth": 2,
        "preflop_bands": (4.0, 5.6, 8.0, 11.0, *V3.preflop_bands),
        "stacks": (5, 7, 10, 14, 20, 20, 28, 40, 55, 70, *[100] * 7, 140, *[200] * 6),
    }
)
ABSTRACTIONS = {"v2": V2, "v3": V3, "v4": V4}


def abstraction_named(name: str) -> Abstraction:
    if name.lower() not in ABSTRACTIONS:
        raise InputError(f"unknown abstraction {name!r}: choose {', '.join(ABSTRACTIONS)}")
    return ABSTRACTIONS[name.lower()]
