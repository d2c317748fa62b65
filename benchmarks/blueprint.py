"""How fast the trainer and the blueprint's answer are, and how the blueprint plays against itself."""

import json
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from engine.arrays import Doubles
from engine.blueprint.file import Blueprint, load_blueprint
from engine.blueprint.mixes import holding_mix
from engine.blueprint.training import MethodName, start_training, train_locally
from engine.bot.agent import Bluffr
from engine.bot.request import answer_request, parse_request
from engine.cards.deck import format_cards
from engine.game.dealer import PlayedHand, deal_cards, play_hand
from engine.game.dice import derive_seed
from engine.game.rules import BIG_BLIND, BUTTON, CALL, FLOP, FOLD, PREFLOP, STREET_NAMES, Betting
from engine.game.words import action_word, format_big_blinds
from engine.histories.files import read_file
from engine.histories.record import Skipped
from engine.histories.views import decisions

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def training(traversals: int = 100_000, abstraction: str = "v4", method: MethodName = "vector") -> None:
    """Traversals a second on one core, from a cold start."""
    run = start_training(abstraction, 0, method)
    for _ in train_locally(run, threads=1, until=traversals):
        pass
    print(f"{traversals / run.progress.seconds:,.0f} a second")


@app.command()
def answers(hands: int = 1000) -> None:
    """Milliseconds from a JSON request to its JSON answer, over every decision of self-play hands."""
    blueprint = load_blueprint()
    requests = [
        request for number in range(hands) for request in _requests(_self_play(blueprint, number, 100))
    ]
    times = []
    for request in requests:
        began = time.perf_counter()
        answer_request(parse_request(request), blueprint).model_dump_json()
        times.append(1000 * (time.perf_counter() - began))
    median, slow = np.percentile(times, [50, 99])
    print(f"{len(times):,} answers: median {median:.2f} ms, 99th percentile {slow:.2f} ms")


@app.command()
def frequencies(
    hands: int = 40_000, stack: Annotated[int, typer.Option(help="In big blinds.")] = 200
) -> None:
    """Percent of folds, checks or calls, and bets or raises in the common spots."""
    blueprint = load_blueprint(own_preflop=True)
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for number in range(hands):
        for before, action in _self_play(blueprint, number, stack).public.steps:
            if spot := spot_name(before):
                counts[spot][min(action, 1)] += 1
    for spot, seen in counts.items():
        shares = " | ".join(f"{100 * seen[kind] / seen.total():.0f}" for kind in (FOLD, CALL, 1))
        print(f"| {spot} | {seen.total():,} | {shares} |")


@app.command()
def compare(history: Path, player: str, blueprints: list[Path]) -> None:
    """The same for a player in a hand history, and for each blueprint in their place, with their cards."""
    loaded = [load_blueprint(path, own_preflop=True) for path in blueprints]
    sums: defaultdict[str, Doubles] = defaultdict(lambda: np.zeros((1 + len(loaded), 3)))
    for number, record in enumerate(read_file(history)):
        if isinstance(record, Skipped):
            continue
        for decision in decisions(record):
            if record.names[decision.seat] == player and (spot := spot_name(decision.view.betting)):
                sums[spot][0, min(decision.action, 1) - FOLD] += 1
                for row, blueprint in zip(sums[spot][1:], loaded, strict=True):
                    actions, mix = holding_mix(blueprint, decision.view, number)
                    np.add.at(row, np.minimum(actions, 1) - FOLD, mix)
    for spot, rows in sums.items():
        cells = (" / ".join(f"{share:.0f}" for share in 100 * row / row.sum()) for row in rows)
        print(f"| {spot} | {rows[0].sum():,.0f} | {' | '.join(cells)} |")


def _self_play(blueprint: Blueprint, number: int, stack: int) -> PlayedHand:
    agent = Bluffr(blueprint.path)
    seeds = (derive_seed(number, 0), derive_seed(number, 1))
    return play_hand((agent, agent), (stack * BIG_BLIND,) * 2, deal_cards(derive_seed(number, 2)), seeds)


def _requests(hand: PlayedHand) -> list[str]:
    requests: list[str] = []
    words: list[str] = []
    for number, (before, action) in enumerate(hand.public.steps):
        cards = {
            "hole": format_cards(hand.holes[before.actor]),
            "board": format_cards(hand.public.rewind(number).board),
        }
        requests.append(json.dumps(cards | {"actions": words, "search": False}))
        words.append(action_word(before, action) + (f" {format_big_blinds(action)}" if action > CALL else ""))
    return requests


def spot_name(betting: Betting) -> str | None:
    if betting.street == PREFLOP:
        return {
            (0, 0): "Button, first to act",
            (1, 1): "Big blind against an open",
            (1, 0): "Big blind against a limp",
            (2, 2): "Button against a 3-bet",
        }.get((betting.moves, betting.raises))
    if betting.raises == 1:
        return f"Facing a {STREET_NAMES[betting.street]} bet"
    if betting.street == FLOP and betting.raises == 0:
        if betting.previous_aggressor == betting.actor:
            return "Flop c-bet"
        if betting.previous_aggressor == BUTTON:
            return "Flop lead into the button's raise"
    return None


if __name__ == "__main__":
    app()
