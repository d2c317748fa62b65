"""Log loss on held-out hands, over the clone's four choices: the model, Bluffr's strategy and the clone."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.leaks.sessions import hidden
from engine.arrays import Doubles, Floats
from engine.blueprint.file import load_blueprint
from engine.game.rules import Betting, all_in_to
from engine.game.view import View
from engine.modelling.choices import ALL_IN, BIG, RAISES, SMALL
from engine.modelling.evidence import SeenHand
from engine.modelling.fitting import fit_player
from engine.modelling.reference import reference_at
from engine.opponents.choices import BETS_BIG, choice_of
from engine.opponents.examples import Examples, Recorder
from engine.opponents.training import forward, train

PREDICTORS = ("model", "Bluffr", "clone", "model, cards hidden", "clone, cards hidden")

_FLOORS = np.linspace(0.01, 0.9, 90)


def log_losses(hands: Sequence[SeenHand]) -> Doubles:
    """[predictor], in nats a decision, on every fifth hand after fitting to the others."""
    blueprint = load_blueprint()
    taught, held = [hand for number, hand in enumerate(hands) if number % 5], hands[::5]
    tested, views = _examples(held), [view for view, _ in _decisions(held)]

    def modelled(known: Sequence[SeenHand]) -> Doubles:
        model = fit_player(blueprint, known).model
        return np.array(
            [
                _four(one.betting, *model.chances(blueprint, one.public, np.array([one.holding])))
                for one in views
            ]
        )

    def cloned(known: Sequence[SeenHand]) -> Doubles:
        return forward(train(_examples(known), seed=0), tested.features, tested.legal)[1]

    def loss(chances: Doubles) -> float:
        return float(-np.log(chances[np.arange(len(views)), tested.choices]).mean())

    # Bluffr never takes some actions, so it is mixed with an even choice, by the share that suits it best.
    own = np.array(
        [
            _four(one.betting, *reference_at(blueprint, one.public, np.array([one.holding]))[1:])
            for one in views
        ]
    )
    even = tested.legal / tested.legal.sum(axis=1, keepdims=True)
    floored = min(loss((1 - floor) * own + floor * even) for floor in _FLOORS)
    unseen = hidden(taught)
    return np.array(
        [loss(modelled(taught)), floored, loss(cloned(taught)), loss(modelled(unseen)), loss(cloned(unseen))]
    )


def _decisions(hands: Sequence[SeenHand]) -> Iterator[tuple[View, int]]:
    for hand in hands:
        for turn in hand.turns if hand.hole else ():
            yield View((hand.hole[0], hand.hole[1]), hand.public.rewind(turn)), hand.public.actions[turn]


def _examples(hands: Sequence[SeenHand]) -> Examples:
    recorder = Recorder()
    for view, action in _decisions(hands):
        recorder.add(view, action, 0, "")
    return recorder.examples()


def _four(betting: Betting, moves: Floats, sizes: Floats) -> list[float]:
    big = sizes[0, BIG] + sizes[0, ALL_IN] * (choice_of(betting, all_in_to(betting)) == BETS_BIG)
    small = sizes[0, SMALL] + sizes[0, BIG] + sizes[0, ALL_IN] - big
    return [*moves[0, :RAISES].tolist(), moves[0, RAISES] * small, moves[0, RAISES] * big]
