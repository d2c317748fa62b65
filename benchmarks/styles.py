"""How often each style does what: `python -m benchmarks.styles`. The tables go in docs/opponents.md."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from engine.game.agent import Agent
from engine.game.dice import derive_seed
from engine.game.rules import BUTTON, CALL, FLOP, FOLD, PREFLOP, RIVER, STREET_NAMES, pot_fraction
from engine.game.view import Step, View
from engine.opponents.choices import CHOICE_COUNT, CHOICE_NAMES, choice_of
from engine.opponents.model_file import load_network
from engine.opponents.reggie import Clone
from engine.opponents.self_play import draw_seats, play_seeded
from engine.opponents.styles import ALL_STYLES, STYLES, Style

HANDS, SEED = 4000, 1
COLUMNS = ("plays", "opens", "defends", "3-bets", "c-bets", "bets", "folds", "raises", "river bets", "size")


@dataclass(frozen=True)
class Seated:
    """A style in one numbered hand of a session."""

    style: Style
    hand_number: int

    def act(self, view: View, seed: int) -> int:
        return self.style.rule(view, seed, self.hand_number).action


def _own_steps(agent: Agent, opponent: Agent, number: int, seed: int) -> Iterator[Step]:
    seat = number % 2
    hand = play_seeded([opponent, agent] if seat else [agent, opponent], seed)
    return (step for step in hand.public.steps if step.before.actor == seat)


def _habits_shown(step: Step) -> Iterator[tuple[str, float]]:
    betting, action = step
    raises = action > CALL
    if betting.street == PREFLOP:
        if betting.moves == 0:
            yield from (("plays", action != FOLD), ("opens", raises))
        elif betting.moves == betting.raises == 1 and betting.actor != BUTTON:
            yield from (("defends", action != FOLD), ("3-bets", raises))
    elif betting.raises:
        yield from (("folds", action == FOLD), ("raises", raises))
    else:
        yield "bets", raises
        if betting.street == FLOP and betting.previous_aggressor == betting.actor:
            yield "c-bets", raises
        if betting.street == RIVER:
            yield "river bets", raises
        if raises:
            yield "size", pot_fraction(betting, action)


def habits(style: Style, hands: int = HANDS) -> dict[str, float]:
    """Percentages, against the balanced regular at 100 big blinds."""
    seen = defaultdict(list)
    for number in range(hands):
        for step in _own_steps(Seated(style, number), STYLES["balanced"], number, derive_seed(SEED, number)):
            for name, value in _habits_shown(step):
                seen[name].append(value)
    return {name: 100 * fmean(values) for name, values in seen.items()}


def street_shares(agent: Agent | None, hands: int) -> list[list[float]]:
    """[street][choice], in percent, against the five personalities. None stands for one of them."""
    counts = [[0] * CHOICE_COUNT for _ in STREET_NAMES]
    for number in range(hands):
        seed = derive_seed(SEED, number)
        member, opponent = draw_seats(seed)
        for betting, action in _own_steps(agent or member, opponent, number, seed):
            counts[betting.street][choice_of(betting, action)] += 1
    return [[100 * count / sum(row) for count in row] for row in counts]


def _print_table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    names = list(header)
    for cells in (names, ["---", *["--:"] * (len(names) - 1)], *rows):
        print("|", " | ".join(cells), "|")
    print()


def main() -> None:
    measured = {name: habits(style) for name, style in ALL_STYLES.items()}
    _print_table(
        ("style", *COLUMNS),
        (
            [f"`{name}`", *(f"{shares[column]:.0f}" for column in COLUMNS)]
            for name, shares in measured.items()
        ),
    )
    reggie, population = street_shares(Clone(load_network()), 3 * HANDS), street_shares(None, 3 * HANDS)
    _print_table(
        ("street", *CHOICE_NAMES),
        (
            [street, *(f"{his:.1f} / {theirs:.1f}" for his, theirs in zip(*rows, strict=True))]
            for street, *rows in zip(STREET_NAMES, reggie, population, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
