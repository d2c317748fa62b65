"""What the trainer keeps. Amounts are chips, and days are UTC."""

from django.db import models
from django.utils import timezone

from play.models import Player
from play.review.models import Mark

DRILL_FORMAT = 1  # the layout of the JSON fields


class StoredLesson(models.Model):
    """A solved decision, which everybody's drills share. It can be solved again, unless it has an owner."""

    key = models.CharField(max_length=64, primary_key=True)
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # of the Study solve
    version = models.CharField(max_length=120)  # of the blueprint, the grading and the numbers' layout
    numbers = models.BinaryField()
    used_on = models.DateField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Shelved(models.Model):
    """A lesson in the stock that a kind of spot is dealt from."""

    lesson = models.ForeignKey(StoredLesson, models.CASCADE, related_name="shelved")
    lesson_id: str
    kind = models.CharField(max_length=24)
    seat = models.PositiveSmallIntegerField()
    depth = models.PositiveSmallIntegerField()  # big blinds
    pot = models.CharField(max_length=16, blank=True)
    textures = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "lesson"], name="lesson_shelved_once")]

    def __str__(self) -> str:
        return f"{self.kind} {self.lesson_id}"


class Posed(models.Model):
    """A hand at a decision. Its cards are in the lesson's suits, and `suits` says how they are shown."""

    format = models.PositiveSmallIntegerField(default=DRILL_FORMAT)
    spot = models.JSONField()  # engine.drills.spots.DrillSpot
    lesson_key = models.CharField(max_length=64)  # the lesson may have been dropped since
    holding = models.PositiveSmallIntegerField()
    suits = models.JSONField()

    class Meta:
        abstract = True


class DailySpot(Posed):
    day = models.DateField()
    place = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "place"], name="daily_spot_chosen_once")]

    def __str__(self) -> str:
        return f"Spot {self.place + 1} of {self.day}"


class Mistake(Posed):
    """One that is to return. Its suits are those that it was last shown in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    idea = models.CharField(max_length=64)  # the same for the same starting hand in the same spot
    wrong = models.IntegerField()  # the action that was played
    memory = models.JSONField()  # an FSRS card
    due_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "idea"], name="mistake_kept_once")]

    def __str__(self) -> str:
        return f"Mistake {self.pk}"


class Drill(Posed):
    """One decision put to one player, and their first answer."""

    class Source(models.TextChoices):
        KIND = "kind"  # drawn from the stock
        DAILY = "daily"
        SPOT = "spot"  # one that the player chose, and may have seen solved
        RETURN = "return"
        REPLAY = "replay"  # of a hand at the table; assisted

    RATED = (Source.KIND, Source.DAILY)

    player = models.ForeignKey(Player, models.CASCADE, related_name="drills", db_index=False)
    player_id: int
    source = models.CharField(max_length=8, choices=Source)
    address = models.CharField(max_length=64)  # a digest of what was asked for
    dealt_at = models.DateTimeField(default=timezone.now)
    # Only where play goes on past the decision.
    hidden = models.JSONField(null=True)  # engine.drills.playing_on.HiddenDeal
    last_street = models.PositiveSmallIntegerField(null=True)
    onward = models.JSONField(default=dict)  # by action: the spot that it leads to, once that is worked out
    previous = models.ForeignKey("self", models.CASCADE, null=True, related_name="following")
    previous_id: int | None

    mistake = models.ForeignKey(Mistake, models.SET_NULL, null=True, related_name="returns")
    day = models.DateField(null=True)  # of the daily ten
    place = models.PositiveSmallIntegerField(null=True)

    answered_at = models.DateTimeField(null=True)
    action = models.IntegerField(null=True)
    mark = models.PositiveSmallIntegerField(choices=Mark, null=True)
    loss = models.FloatField(default=0.0)
    street = models.PositiveSmallIntegerField()
    graded = models.JSONField(null=True)  # engine.drills.rating.RatedDecision

    class Meta:
        indexes = [
            models.Index(fields=["player", "answered_at"], name="drills_by_date"),
            models.Index(fields=["player", "lesson_key"], name="drills_by_lesson"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["day", "player", "place"], condition=models.Q(day__isnull=False), name="one_try_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"Drill {self.pk}"


class Listing(models.Model):
    """The player has asked to be in the daily ten's table of scores."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="listing")

    def __str__(self) -> str:
        return f"Listing of player {self.pk}"
