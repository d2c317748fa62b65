"""Who can sit across the table."""

from typing import NamedTuple

from engine.opponents.personalities import PERSONALITIES
from play.models import BLUFFR


class Opponent(NamedTuple):
    name: str
    description: str


OPPONENTS = {BLUFFR: Opponent("Bluffr", "Plays a solver's mix, and learns your habits.")} | {
    key: Opponent(personality.name, personality.description) for key, personality in PERSONALITIES.items()
}


def opponent_name(key: str) -> str:
    """What to call a hand's `opponent`. Any name that is not one of the table's stands as it is."""
    return OPPONENTS[key].name if key in OPPONENTS else key
