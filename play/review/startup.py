"""Called once, when the server is listening."""

from engine.cards.matchups import load_matchups
from play.review.background import wake
from play.review.grading import mark_earlier_grades


def start() -> None:
    """Go on with the imports and the grading that the last run left unfinished, and redo old grades."""
    load_matchups()
    wake()
    mark_earlier_grades()
    wake()
