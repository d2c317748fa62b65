"""The blueprints that this site has, which of them is live, how each scored, and who changed what."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from engine.arena.statistics import Score, combine

ONLY_ROW = 1


def blueprint_folder() -> Path:
    return Path(settings.BLUFFR_HOME, "blueprints")


def blueprint_path(name: str) -> Path:
    return blueprint_folder() / f"{name}.safetensors"


class Live(models.Model):
    """The version that new hands begin on.

    The database allows this table one row, which must name a version, and every version refers to it. So
    while there are any versions, exactly one is live.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW)
    version = models.OneToOneField("Version", models.DO_NOTHING, to_field="name", related_name="+")
    version_id: str
    chosen = models.BooleanField(default=False)  # by an administrator, so an upgrade leaves it alone

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=ONLY_ROW), name="one_live_version")]

    def __str__(self) -> str:
        return f"{self.version_id} is live"


class Version(models.Model):
    """A blueprint file in the home folder. Neither the row nor the file ever changes."""

    name = models.SlugField(max_length=100, unique=True)  # as each hand records it
    checksum = models.CharField("SHA-256", max_length=64, unique=True)  # of the whole file
    abstraction_version = models.PositiveSmallIntegerField("abstraction")
    bet_sizes = models.JSONField()
    iterations = models.PositiveBigIntegerField()
    situations = models.PositiveIntegerField()
    size = models.PositiveIntegerField()  # bytes
    trained_at = models.DateTimeField("trained")
    added_at = models.DateTimeField("added", default=timezone.now)
    shipped = models.BooleanField(default=False)
    live_row = models.ForeignKey(Live, models.DO_NOTHING, default=ONLY_ROW, related_name="+", editable=False)
    evaluations: "models.Manager[Evaluation]"

    class Meta:
        verbose_name = "blueprint version"

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return blueprint_path(self.name)


class Evaluation(models.Model):
    """A version's matches against the live one and the bench. They are played, and stored, one at a time."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="evaluations")
    rival = models.CharField(max_length=100, blank=True)  # live at the start; blank if that was this version
    seed = models.BigIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    matches = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField(default=0)
    scores = models.JSONField(default=list)  # [opponent, hands, bb/100, margin] of each; "" is the rival
    running = models.BooleanField(default=True)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["version"], condition=models.Q(running=True), name="one_evaluation_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Evaluation of {self.started_at:%Y-%m-%d %H:%M}"

    @property
    def percent(self) -> int:
        return 100 * self.played // self.matches

    @property
    def by_style(self) -> dict[str, Score]:
        return {name: Score(*score) for name, *score in self.scores if name}

    @property
    def against_bench(self) -> Score:
        return combine(list(self.by_style.values()))

    @property
    def against_rival(self) -> Score:
        return combine([Score(*score) for name, *score in self.scores if not name])


class Change(models.Model):
    """The log. It keeps names rather than references, to outlive the versions and people in it."""

    class Event(models.TextChoices):
        ADDED = "added"
        MADE_LIVE = "made live", "Made live"
        ROLLED_BACK = "rolled back", "Rolled back to"
        DELETED = "deleted"

    at = models.DateTimeField(default=timezone.now)
    event = models.CharField(max_length=16, choices=Event)
    version = models.CharField(max_length=100)
    checksum = models.CharField(max_length=64)
    replaced = models.CharField("in place of", max_length=100, blank=True)
    by = models.CharField(max_length=150, blank=True)  # blank for Bluffr itself

    class Meta:
        default_permissions = ("view",)
        verbose_name, verbose_name_plural = "change", "change log"

    def __str__(self) -> str:
        return f"{self.Event(self.event).label} {self.version}"
