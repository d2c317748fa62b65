"""Study jobs and their results. They live in the database so that any server process can answer for them."""

from django.db import models
from django.utils import timezone

from play.models import Player

STUDY_FORMAT = 1  # the layout of the JSON fields and of a node's numbers
LONGEST_NAME, LONGEST_ADDRESS = 80, 400_000  # characters


class SolveKind(models.TextChoices):
    FULL = "full"
    UNLOCKED = "unlocked"  # the same spot without its locks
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
    results = models.JSONField(default=dict)  # by strategy, once it can be read
    error = models.TextField(blank=True)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Study {self.pk}"

    @property
    def is_exact(self) -> bool:
        return bool(self.spot.get("exact"))


class StudyNode(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="nodes")
    strategy = models.CharField(max_length=10, choices=SolveKind)
    line = models.CharField(max_length=120)  # the actions that lead here, joined by commas
    actions = models.JSONField()
    numbers = models.BinaryField()
    sizing = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "line", "strategy"], name="one_node_a_line")]

    def __str__(self) -> str:
        return f"Node {self.line} of {self.study}"


class BoardReport(models.Model):
    """One decision of a spot, over many boards."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="board_reports")
    format = models.PositiveSmallIntegerField(default=STUDY_FORMAT)
    title = models.CharField(max_length=300)
    spot = models.JSONField()  # the form, as it was typed
    line = models.JSONField()  # the actions that lead to the decision
    actions = models.JSONField()  # those on offer there
    boards = models.JSONField()
    rows = models.JSONField(default=list)  # for the first boards; null where nobody comes to the decision
    state = models.CharField(max_length=10, choices=Study.State, default=Study.State.RUNNING)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class NamedSolve(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="named_solves")
    name = models.CharField(max_length=LONGEST_NAME)
    address = models.TextField()  # the fragment of the page's address
    study = models.ForeignKey(
        Study, models.SET_NULL, null=True, related_name="names"
    )  # kept while it is named
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class NamedRange(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="named_ranges")
    name = models.CharField(max_length=LONGEST_NAME)
    text = models.TextField()
    combinations = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
