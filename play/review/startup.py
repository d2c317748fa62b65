"""Called once, when the server is listening."""

from play.review.background import wake
from play.review.grading import mark_earlier_grades
from play.review.importing import remove_unlisted_files


def start() -> None:
    """Go on with the imports and the grading that the last run left unfinished, and redo old grades."""
    remove_unlisted_files()
    wake()
    mark_earlier_grades()
    wake()
