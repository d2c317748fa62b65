"""Called once, when the server is listening."""

from play.versions.adding import register_shipped
from play.versions.evaluating import evaluate_for_ever


def start() -> None:
    """Take in what an upgrade has brought, and go on with the evaluations that were left unfinished."""
    register_shipped()
    evaluate_for_ever()
