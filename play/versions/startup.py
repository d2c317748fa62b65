"""Called once, when the server is listening."""

from play.versions.evaluating import evaluate
from play.versions.models import Evaluation


def start() -> None:
    """A release before the queue left its evaluations without a task."""
    if Evaluation.objects.filter(running=True).exists():
        evaluate.enqueue()
