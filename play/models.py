"""Players, their tables, hands and matches. Chips are 100 to the big blind; seat 0 is the big blind."""

from dataclasses import dataclass
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from engine.cards.deck import parse_cards
from engine.game.sit_and_go import ANTE, CHIPS_IN_PLAY, STARTING_CHIPS, STRUCTURES, Structure, match_chips
from engine.game.view import Public
from play.fairness import new_seed

BLUFFR = "bluffr"
SHALLOWEST, DEEPEST = 5, 200  # big blinds
HAND_FORMAT = 1  # the layout of a hand's JSON fields, and the shuffle that its seeds drive
MATCH_FORMAT = 1  # the structures and the ladder of blinds

_DIAL_RANGE = [MinValueValidator(-1.0), MaxValueValidator(1.0)]


class Player(AbstractUser):
    """A user and their settings. A guest is a player who has not chosen a name and password yet."""

    class Pace(models.TextChoices):
        INSTANT = "instant"
        FAST = "fast"
        NORMAL = "normal"
        SLOW = "slow"

    is_guest = models.BooleanField(default=False)
    last_seen = models.DateTimeField(default=timezone.now)

    opponent = models.CharField(max_length=64, default=BLUFFR)
    depth = models.PositiveSmallIntegerField(
        default=100, validators=[MinValueValidator(SHALLOWEST), MaxValueValidator(DEEPEST)]
    )
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.NORMAL)
    four_colours = models.BooleanField(default=False)
    hotkeys = models.BooleanField(default=True)
    open_book = models.BooleanField(default=False)
    coach = models.BooleanField(default=False)
    aggression = models.FloatField(default=0.0, validators=_DIAL_RANGE)
    looseness = models.FloatField(default=0.0, validators=_DIAL_RANGE)
    use_search = models.BooleanField(default=True)
    use_reads = models.BooleanField(default=True)
    dynamic_sizes = models.BooleanField(default=False)

    @property
    def display_name(self) -> str:
        return "Guest" if self.is_guest else self.username

    @property
    def is_only_administrator(self) -> bool:
        administrators = Player.objects.filter(is_active=True, is_staff=True, is_superuser=True)
        return list(administrators.values_list("pk", flat=True)[:2]) == [self.pk]


@dataclass(frozen=True)
class BluffrSetup:
    """How Bluffr was set up when a hand was dealt. It stays so until the hand ends."""

    search: bool = False
    dynamic_sizes: bool = False
    uses_reads: bool = False
    read: dict[str, Any] | None = None  # as `Read.to_json` gives it; None for a player not seen before


class SitAndGo(models.Model):
    """A match: stacks carry over and blinds rise until one player has the chips. Amounts are match chips."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="matches")
    format = models.PositiveSmallIntegerField(default=MATCH_FORMAT)
    structure = models.CharField(max_length=8, choices={key: one.name for key, one in STRUCTURES.items()})
    antes = models.BooleanField(default=False)
    opponent = models.CharField(max_length=64, default=BLUFFR)
    first_seat = models.PositiveSmallIntegerField()  # the player's, in the first hand
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    hands_played = models.PositiveIntegerField(default=0)
    chips = models.PositiveIntegerField(default=STARTING_CHIPS)  # the player's, after the last finished hand

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(finished_at__isnull=True), name="one_match_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def schedule(self) -> Structure:
        return STRUCTURES[self.structure]

    @property
    def title(self) -> str:
        return self.schedule.name + " with antes" * self.antes

    @property
    def outcome(self) -> str | None:
        """`won`, `lost` or `resigned`; None while it goes on."""
        return {CHIPS_IN_PLAY: "won", 0: "lost"}.get(self.chips, "resigned") if self.finished_at else None

    def blinds_text(self, big_blind: int) -> str:
        return f"{big_blind // 2:,}/{big_blind:,}" + f", ante {match_chips(ANTE, big_blind):,}" * self.antes


class FinishedHands(models.Manager["Hand"]):
    def get_queryset(self) -> models.QuerySet["Hand"]:
        return super().get_queryset().filter(finished_at__isnull=False)


class Hand(models.Model):
    """One hand, from its owner's side. Until it ends only the seeds hold the cards."""

    class Kind(models.TextChoices):
        PLAYED = "played"
        MATCH = "match"
        ASSISTED = "assisted"
        PRACTICE = "practice"
        IMPORTED = "imported"

    player = models.ForeignKey(Player, models.CASCADE, related_name="hands")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.PLAYED)
    format = models.PositiveSmallIntegerField(default=HAND_FORMAT)
    # Names a hand from elsewhere, so that it is stored once however often it is sent.
    fingerprint = models.CharField(max_length=64, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    opponent = models.CharField(max_length=64, default=BLUFFR)
    seat = models.PositiveSmallIntegerField()
    stacks = models.JSONField()  # at the start, by seat
    ante = models.PositiveSmallIntegerField(
        default=0
    )  # from each player; an imported hand's is in its record
    match = models.ForeignKey(
        SitAndGo, models.CASCADE, null=True, blank=True, related_name="hands", db_index=False
    )
    big_blind = models.PositiveIntegerField(default=0)  # in a match, in its chips
    actions = models.JSONField(default=list)  # as in engine.game.rules
    hole = models.CharField(max_length=4, blank=True)
    opponent_hole = models.CharField(max_length=4, blank=True)
    board = models.CharField(max_length=10, blank=True)
    net = models.BigIntegerField(default=0)

    server_seed = models.CharField(max_length=64, blank=True)
    client_seed = models.CharField(max_length=64, blank=True)
    dice = models.BigIntegerField(default=0)  # the opponent's own randomness, unrelated to the deck
    blueprint = models.CharField(max_length=100, blank=True, db_index=True)
    aggression = models.FloatField(default=0.0)
    looseness = models.FloatField(default=0.0)
    setup = models.JSONField(default=dict, blank=True)  # `bluffr_setup`, or the rival who was dealt in
    decisions = models.JSONField(default=list, blank=True)  # play.hands.decisions.StoredDecision

    # The default manager comes first, so that nothing shows a hand in progress by accident.
    objects: ClassVar[FinishedHands] = FinishedHands()
    including_unfinished: ClassVar[models.Manager["Hand"]] = models.Manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-started_at"], name="hands_by_date"),
            models.Index(fields=["match"], condition=models.Q(match__isnull=False), name="hands_by_match"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "fingerprint"], condition=~models.Q(fingerprint=""), name="hand_stored_once"
            ),
            models.UniqueConstraint(
                fields=["player"],
                condition=models.Q(finished_at__isnull=True, match__isnull=True),
                name="one_cash_hand_at_a_time",
            ),
            models.UniqueConstraint(
                fields=["match"],
                condition=models.Q(finished_at__isnull=True),
                name="one_match_hand_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"Hand {self.pk}"

    @property
    def bluffr_setup(self) -> BluffrSetup:
        stored = self.setup
        return BluffrSetup(
            stored.get("search", False),
            stored.get("dynamic_sizes", False),
            "read" in stored,
            stored.get("read"),
        )

    @bluffr_setup.setter
    def bluffr_setup(self, setup: BluffrSetup) -> None:
        self.setup = {"search": setup.search, "dynamic_sizes": setup.dynamic_sizes}
        if setup.uses_reads:
            self.setup["read"] = setup.read

    @property
    def public(self) -> Public:
        """The betting and board of a finished hand."""
        return Public(
            (self.stacks[0], self.stacks[1]), parse_cards(self.board), tuple(self.actions), self.ante
        )

    @property
    def holes(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Both players' cards in a finished hand, by seat; empty where unknown."""
        own, other = parse_cards(self.hole), parse_cards(self.opponent_hole)
        return (other, own) if self.seat else (own, other)


class Table(models.Model):
    """A player's one table. Every change locks this row, so any number of tabs and servers agree."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="table")
    revision = models.BigIntegerField(default=0)  # counts changes, so that a browser can order what it hears
    hand = models.ForeignKey(Hand, models.SET_NULL, null=True, blank=True, related_name="+")
    match = models.ForeignKey(SitAndGo, models.SET_NULL, null=True, blank=True, related_name="+")  # else cash
    next_seed = models.CharField(max_length=64, default=new_seed)
    next_seat = models.PositiveSmallIntegerField(default=1)
    hands_played = models.PositiveIntegerField(default=0)  # for cash, since sitting down
    net = models.BigIntegerField(default=0)
    range_grid = models.JSONField(null=True, blank=True)  # the opponent's whole range at its last decision
    reads = models.JSONField(null=True, blank=True)
    rival = models.JSONField(null=True, blank=True)  # play.hands.opponents.Rival

    def __str__(self) -> str:
        return f"Table of player {self.pk}"
