"""Between drills and Study: a node of the player's own solve as a lesson, and a spot as an address."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlencode

from django.urls import reverse

from engine.cards.deck import format_cards
from engine.drills.drawing import in_suits
from engine.drills.lesson import Consequence, Lesson, build_lesson
from engine.drills.spots import DrillSpot, checked_to
from engine.errors import InputError
from engine.game.rules import CALL, FLOP, PREFLOP, Betting, all_in_to, effective_stack, pot, pot_fraction
from engine.game.tree import Line
from engine.game.view import Step
from engine.game.words import action_word, format_big_blinds
from engine.search.menus import Sizes
from engine.solver.equity import compatible_weight
from play.compute.capacity import Priority, capacity
from play.models import Player
from play.study.forms import SpotForm
from play.study.models import STUDY_FORMAT, SolveKind, Study
from play.study.reading import StoredSolve
from play.train import lessons
from play.versions.blueprints import live_blueprint


def studied_spot(player: Player, number: int, strategy: str, line: Line) -> DrillSpot:
    """Stores its lesson, which has the solve's own ranges, sizes, rake and locks."""
    study = Study.objects.filter(player=player, pk=number, format=STUDY_FORMAT).first()
    if not study or strategy not in study.results or not (form := SpotForm(study.spot)).is_valid():
        raise InputError(f"you have no solve {number} in Study: open the spot there again")
    solve, start, result = (
        StoredSolve(study, form, SolveKind(strategy)),
        form.spot.start,
        study.results[strategy],
    )
    end = solve.walk(line)
    if end.line != line or not end.mix:
        raise InputError("at: that solve has no decision there")
    ranges = end.ranges[end.betting.actor], end.ranges[1 - end.betting.actor]
    if len(end.mix.actions) < 2 or not (ranges[0] * compatible_weight(ranges[1])).any():
        raise InputError("no hand has a choice there, so there is nothing to drill")

    public = checked_to(start.street, form.spot.pot, start.stacks, form.spot.board, line)
    spot = DrillSpot(
        public,
        rake=form.spot.rake,
        told_from=start.street,
        given=f"{number} {lessons.digest(strategy, result)}",
    )
    if not lessons.load(key := lessons.lesson_key(spot)):
        consequences = {
            action: Consequence(values, solve.walk((*line, action)).mix)
            for action, values in zip(end.mix.actions, solve.node(line).action_values, strict=True)
        }
        arguments = spot, ranges, end.mix, consequences, result["exploitability"]
        lessons.store(key, capacity.run(Priority.PAGE, build_lesson, *arguments, brief=True), player)
    return spot


def study_address(lesson: Lesson, suits: Sequence[int]) -> str | None:
    """None for a spot from a solve that Study no longer keeps."""
    spot, public, betting = lesson.spot, lesson.public, lesson.public.betting
    line = public.steps[len(public.actions) - betting.moves :]
    fields = {"at": ",".join(str(step.action) for step in line)}
    if spot.given:
        study = Study.objects.filter(pk=spot.given.split()[0]).first()
        return (
            _page("solver", {key: value for key, value in study.spot.items() if value} | fields)
            if study
            else None
        )

    if spot.rake:
        fields["rake"] = f"{100 * spot.rake.fraction:g}"
        fields["rake_cap"] = format_big_blinds(spot.rake.cap) if spot.rake.cap < float("inf") else ""
    if spot.flop_ranges:  # Study has no way to come by them later, so it starts at the flop.
        flop = next((step.before for step in public.steps if step.before.street == FLOP), betting)
        amounts = {"pot": format_big_blinds(pot(flop)), "stack": format_big_blinds(effective_stack(flop))}
        ranges = dict(zip(("oop_range", "ip_range"), spot.flop_ranges, strict=True))
        return _page(
            "solver", fields | amounts | ranges | {"board": format_cards(public.board[:3], " "), "at": ""}
        )

    fields |= {"depth": format_big_blinds(min(public.stacks)), "ante": format_big_blinds(public.ante)}
    if betting.street == PREFLOP:
        return _page("preflop", fields | {"sizes": spot.menu})
    earlier = (_typed(*step) for step in public.steps if step.before.street < betting.street)
    fields |= {"line": ", ".join(earlier), "board": format_cards(in_suits(public.board, suits), " ")}
    start = line[0].before if line else betting
    first_bets = Sizes.of(live_blueprint().abstraction, start.street).menu(start).actions(start)
    steps = [
        *(Step(start, bet) for bet in first_bets),
        *line,
        *(Step(betting, one) for one in lesson.actions),
    ]
    return _page("solver", fields | _sizes(steps))


def _page(name: str, fields: dict[str, str]) -> str:
    return f"{reverse(f'study:{name}')}#{urlencode(fields)}"


def _typed(betting: Betting, action: int) -> str:
    return action_word(betting, action) + (f" {format_big_blinds(action)}" if action > CALL else "")


def _sizes(steps: Sequence[Step]) -> dict[str, str]:
    """So that Study's tree is like the drill's, and has its decision in it."""

    def listed(is_raise: bool) -> Iterator[str]:
        for before, action in steps:
            if action > CALL and bool(before.raises) == is_raise:
                yield "a" if action >= all_in_to(before) else f"{100 * pot_fraction(before, action):.5g}%"

    bets, raises = (", ".join(dict.fromkeys(listed(is_raise))) for is_raise in (False, True))
    return {"bets": bets, "raises": raises or "50%"}
