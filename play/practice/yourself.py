"""A clone of a player, learned from their own hands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django_tasks import task

from engine.game.rules import is_legal
from engine.game.view import View
from engine.opponents.cloning import make_clone
from engine.opponents.examples import Recorder
from engine.opponents.model_file import network_document
from play.compute.capacity import Priority, capacity
from play.models import Hand, Player

HANDS_NEEDED = 100

_LATEST_HANDS = 2000
_FIELDS = ("seat", "stacks", "ante", "actions", "hole", "opponent_hole", "board")


class OwnClone(NamedTuple):
    model: dict[str, Any]
    description: str


def training_hands(player: Player) -> list[Hand]:
    """The player's latest heads-up hands in which their cards are known and they made a decision."""
    heads_up = Hand.objects.filter(player=player).exclude(entry__big_table=True)
    latest = heads_up.exclude(hole="").only(*_FIELDS).order_by("-started_at", "-pk")
    return [hand for hand in latest[:_LATEST_HANDS] if _own_turns(hand)]


def _own_turns(hand: Hand) -> list[int]:
    """The places of the player's actions. Leaving the table when a check was free is no decision."""
    steps = enumerate(hand.public.steps)
    return [place for place, step in steps if step.before.actor == hand.seat and is_legal(*step)]


@task(queue_name="page")
def make_own_clone(player_id: int, edition: str) -> OwnClone | None:
    """`edition` changes with the player's hands, so that a clone is not used after more are played."""
    player = Player.objects.filter(pk=player_id).first()
    return capacity.run(Priority.PAGE, clone_from, training_hands(player)) if player else None


def clone_from(hands: Sequence[Hand]) -> OwnClone:
    recorder = Recorder()
    for hand in hands:
        (first, second), public = hand.holes[hand.seat], hand.public
        for place in _own_turns(hand):
            recorder.add(View((first, second), public.rewind(place)), public.actions[place], hand.pk, "")
    network, report = make_clone(recorder.examples(), seed=0)
    description = (
        f"Learned from {len(hands):,} of your hands. On those kept back as a test, its likeliest action was "
        f"yours {report.accuracy:.0%} of the time; always guessing your commonest gets "
        f"{report.majority_accuracy:.0%}."
    )
    return OwnClone(network_document(network), description)
