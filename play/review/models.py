"""What review keeps beside a finished hand. A hand in progress has no row here. Amounts are chips."""

from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from play.models import Hand, Player

LONGEST_NOTE = 2000  # characters

# The orders of the list, and the column behind each.
SORTS = {
    "date": "played_at",
    "opponent": "opponent",
    "position": "position",
    "cards": "hole_order",
    "pot_type": "pot_type",
    "street": "reached",
    "pot": "pot",
    "result": "net",
    "grade": "mark",
    "loss": "loss",
    "star": "starred",
}
_GRAPHED = ("all_in_net", "luck_net", "big_blind", "money", "seat", "line", "currency")
# Hands that agree in these are alike to the statistics. An index in this order adds them up without sorting.
TALLIED = ("seat", "depth", "events", "currency", "position", "stake")
_TALLY_READS = ("kind", "big_table", "played_at", "opponent", "site", "opponent_events", "net", "money")
_FILTERED = (*SORTS.values(), "holding", "kind", "big_table", "board", "upload", "depth", "events")


def _sorted_index(order: str) -> models.Index:
    """With the filters' columns in it, any page of any filter is one scan that never touches the table."""
    others = [column for column in _FILTERED if column != SORTS[order]]
    others += _GRAPHED if order == "date" else ()
    return models.Index(fields=["player", SORTS[order], "hand", *others], name=f"entries_by_{order}")


class Mark(models.IntegerChoices):
    BEST = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


class Position(models.IntegerChoices):
    """In the order of play after the flop."""

    SMALL_BLIND = 0, "Small blind"
    BIG_BLIND = 1, "Big blind"
    EARLY = 2
    LOJACK = 3
    HIJACK = 4
    CUTOFF = 5
    BUTTON = 6


class Upload(models.Model):
    """A file of hand histories, and how far its import has come.

    It is read again once the player says who they are, and whenever a watched file grows.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    player_id: int
    name = models.CharField(max_length=200)
    key = models.UUIDField(default=uuid4)
    size = models.PositiveBigIntegerField()  # bytes
    screen_name = models.CharField(max_length=100, blank=True)
    hero = models.CharField(max_length=100, blank=True)  # whose side its first hands are mostly seen from
    names = models.JSONField(default=list)  # [site, name] found to be the player's; see identity.py
    question = models.JSONField(null=True)  # identity.NameQuestion, while it waits for an answer
    source = models.TextField(blank=True)  # the address of a watched file
    modified = models.BigIntegerField(default=0)  # nanoseconds; that file's time when it was last copied
    growing = models.BooleanField(default=False)  # the client may have been in the middle of a hand then
    created_at = models.DateTimeField(default=timezone.now)
    reading = models.PositiveIntegerField(default=1)  # which one it is on
    done = models.BooleanField(default=False, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    seen = models.PositiveIntegerField(default=0)  # hands in this reading, whatever became of them
    added = models.PositiveIntegerField(default=0)
    corrected = models.PositiveIntegerField(default=0)  # were stored from the other player's side
    known = models.PositiveIntegerField(default=0)  # already stored
    absent = models.PositiveIntegerField(default=0)  # without the player
    stray = models.PositiveIntegerField(default=0)  # of those, the ones that another upload stored
    skipped = models.PositiveIntegerField(default=0)
    reasons = models.JSONField(default=list)  # [file, line, reason] of the first that were skipped
    error = models.CharField(max_length=300, blank=True)  # why it stopped early

    entries: "models.Manager[Entry]"

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return Path(settings.BLUFFR_HOME, "imports", self.key.hex)


class ScreenName(models.Model):
    """Who the player said that they are at a site."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="screen_names", db_index=False)
    site = models.CharField(max_length=100, blank=True)
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "site", "name"], name="name_kept_once")]

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """A hand's row in the list. It is narrow and needs no join, so that any filter can scan all of them."""

    class PotType(models.IntegerChoices):
        """By the number of raises before the flop."""

        UNRAISED = 0
        SINGLE_RAISED = 1, "Single-raised"
        THREE_BET = 2, "3-bet"
        FOUR_BET = 3, "4-bet+"

    class Reached(models.IntegerChoices):
        PREFLOP = 0
        FLOP = 1
        TURN = 2
        RIVER = 3
        SHOWDOWN = 4

    class Grading(models.IntegerChoices):
        NOT_ASKED = 0
        QUEUED = 1
        DONE = 2
        FAILED = 3

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="entry")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    player_id: int
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="entries")
    kind = models.CharField(max_length=8, choices=Hand.Kind)
    played_at = models.DateTimeField()
    site = models.CharField(max_length=100, blank=True)
    stake = models.CharField(max_length=60, blank=True)  # as shown, such as $0.50/$1
    big_table = models.BooleanField(default=False)  # dealt to more than two, so its grades are approximate
    depth = models.PositiveSmallIntegerField(default=0)  # one of depths.DEPTHS; 0 until counted
    opponent = models.CharField(max_length=100)
    seat = models.PositiveSmallIntegerField()  # 0 acts first on the flop
    position = models.PositiveSmallIntegerField(choices=Position, default=Position.BIG_BLIND)
    holding = models.PositiveSmallIntegerField(null=True)
    hole_order = models.PositiveSmallIntegerField(null=True)  # by top card, then kicker, then suited
    board = models.CharField(max_length=10, blank=True)
    line = models.TextField(blank=True)  # the betting without amounts: see spots.py
    pot_type = models.PositiveSmallIntegerField(choices=PotType)
    reached = models.PositiveSmallIntegerField(choices=Reached)
    pot = models.BigIntegerField()
    net = models.BigIntegerField()
    all_in_net = models.FloatField(null=True)  # null until worked out in the background
    luck_net = models.FloatField(null=True)
    # Only for cash games: the currency's symbol, and the big blind and the result in it.
    currency = models.CharField(max_length=8, blank=True)
    big_blind = models.FloatField(default=0.0)
    money = models.FloatField(default=0.0)
    events = models.BigIntegerField(null=True)  # see statistics.py; null until counted in the background
    opponent_events = models.BigIntegerField(null=True)
    # The assumed ranges that a hand from a bigger table is graded from, by their keys.
    own_range = models.CharField(max_length=40, blank=True)
    opponent_range = models.CharField(max_length=40, blank=True)

    grading = models.PositiveSmallIntegerField(choices=Grading, default=Grading.NOT_ASKED)
    mark = models.PositiveSmallIntegerField(choices=Mark, null=True)  # of the worst decision
    loss = models.FloatField(default=0.0)  # over all decisions
    outdated = models.BooleanField(default=False)  # some of its grades wait to be redone

    starred = models.BooleanField(default=False)
    note = models.TextField(blank=True)

    graded: "models.Manager[GradedDecision]"
    repeats: "models.Manager[Repeat]"

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            *map(_sorted_index, SORTS),
            models.Index(fields=["player", *TALLIED, *_TALLY_READS], name="entries_by_events"),
            models.Index(fields=["player"], condition=~models.Q(note=""), name="entries_with_notes"),
            models.Index(
                fields=["player", "played_at"], condition=models.Q(grading=1), name="entries_to_grade"
            ),
            models.Index(
                fields=["player", "played_at", "hand", "kind", "big_table", "loss"],
                condition=models.Q(grading=2),
                name="entries_graded",
            ),
            models.Index(fields=["hand"], condition=models.Q(luck_net=None), name="entries_to_adjust"),
            models.Index(fields=["hand"], condition=models.Q(events=None), name="entries_to_count"),
            models.Index(
                fields=["player", "played_at"], condition=models.Q(outdated=True), name="entries_to_regrade"
            ),
        ]

    def __str__(self) -> str:
        return f"Hand {self.pk}"


class Original(models.Model):
    """An imported hand in its own money, with its antes and rake."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="original")
    record = models.JSONField()

    def __str__(self) -> str:
        return f"Original of hand {self.pk}"


class Repeat(models.Model):
    """An upload holds a hand that another one added. It takes the hand over if that one is removed."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="repeats", db_index=False)
    upload_id: int
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="repeats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "entry"], name="repeat_noted_once")]

    def __str__(self) -> str:
        return f"Repeat {self.pk}"


class EditedRange(models.Model):
    """The player's own version of an assumed range."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="edited_ranges", db_index=False)
    key = models.CharField(max_length=40)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="range_edited_once")]

    def __str__(self) -> str:
        return self.key


class GradedDecision(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="graded", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()  # its index among the hand's actions
    spot = models.CharField(max_length=24)
    move = models.CharField(max_length=5)
    mark = models.PositiveSmallIntegerField(choices=Mark)
    loss = models.FloatField()
    # How often Bluffr would fold, and bet or raise, with the same cards.
    would_fold = models.FloatField(default=0.0)
    would_raise = models.FloatField(default=0.0)
    detail = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="decision_graded_once")]
        indexes = [models.Index(fields=["player", "spot", "move", "loss", "entry"], name="decisions_by_spot")]

    def __str__(self) -> str:
        return f"Graded decision {self.pk}"


class GradingRequest(models.Model):
    """A use of the daily quota. It outlives the hands, so that importing them again does not refund it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="grading_requests")
    at = models.DateTimeField(default=timezone.now)
    hands = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.hands} hands"


class Share(models.Model):
    """Anyone who has the token may replay the hand."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="share")
    token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"Link to hand {self.pk}"
