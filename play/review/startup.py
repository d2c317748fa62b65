"""Called once, when the server is listening."""

from engine.cards.matchups import load_matchups
from play.review.background import wake


def start() -> None:
    """Go on with the imports and the grading that the last run left unfinished."""
    load_matchups()
    wake()
