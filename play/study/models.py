"""Study jobs and their results. They live in the database so that any server process can answer for them."""

from django.db import models
from django.utils import timezone

from play.models import Player

STUDY_FORMAT = 1  # the layout of the JSON fields and of a node's numbers


class Strategy(models.TextChoices):
    FULL = "full"
    SIMPLIFIED = "simplified"


class Study(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    ACTIVE = (State.WAITING, State.RUNNING)

    player = models.ForeignKey(Player, models.CASCADE, related_name="studies")
    format = models.PositiveSmallIntegerField(default=STUDY_FORMAT)
    spot = models.JSONField()  # the form, as it was typed
    digest = models.CharField(max_length=64)  # of the spot
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    status = models.JSONField(default=dict)  # of the solve under way
    results = models.JSONField(default=dict)  # by strategy, once it can be read
    error = models.TextField(blank=True)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Study {self.pk}"


class StudyNode(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="nodes")
    strategy = models.CharField(max_length=10, choices=Strategy)
    line = models.CharField(max_length=120)  # the actions that lead here, joined by commas
    actions = models.JSONField()
    numbers = models.BinaryField()
    sizing = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "line", "strategy"], name="one_node_a_line")]

    def __str__(self) -> str:
        return f"Node {self.line} of {self.study}"
