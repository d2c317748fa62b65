"""Who can sit across the table."""

from typing import Any, NamedTuple, TypedDict

from engine.opponents.personalities import PERSONALITIES
from play.models import BLUFFR, Hand

RIVAL = "rival"

_LONGEST_RIVAL_NAME = 80


class Opponent(NamedTuple):
    name: str
    description: str


class Rival(TypedDict):
    """One of a player's real opponents, as a table keeps them. Each hand against them has its own copy."""

    name: str
    hands: int  # that the model was fitted to
    model: dict[str, Any]  # as `PlayerModel.to_json` gives it


OPPONENTS = {BLUFFR: Opponent("Bluffr", "Plays a solver's mix, and learns your habits.")} | {
    key: Opponent(personality.name, personality.description) for key, personality in PERSONALITIES.items()
}


def opponent_name(key: str) -> str:
    """What to call a hand's `opponent`. Any name that is not one of the table's stands as it is."""
    return OPPONENTS[key].name if key in OPPONENTS else key


def rival_as_opponent(rival: Rival) -> Opponent:
    """Under a name of its own, so that its hands are never taken for the real player's."""
    name = f"{rival['name'][:_LONGEST_RIVAL_NAME]} (model)"
    return Opponent(name, f"Plays as they did in {rival['hands']:,} of your imported hands.")


def rival_in(hand: Hand) -> Rival | None:
    return hand.setup["rival"] if hand.opponent == RIVAL else None


def opponent_in(hand: Hand) -> str:
    return rival_as_opponent(rival).name if (rival := rival_in(hand)) else opponent_name(hand.opponent)
