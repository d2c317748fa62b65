"""The latest report on a player, and on each opponent whom they have asked about."""

from django.db import models

from play.models import Player

REPORT_FORMAT = 1


class Subject(models.TextChoices):
    HERE = "here", "Played here"
    IMPORTED = "imported", "Imported"
    OPPONENT = "opponent"


class LeakReport(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="leak_reports", db_index=False)
    player_id: int
    subject = models.CharField(max_length=8, choices=Subject)
    site = models.CharField(max_length=100, blank=True)
    opponent = models.CharField(max_length=100, blank=True)

    format = models.PositiveSmallIntegerField(default=REPORT_FORMAT)
    # The hands that there were when it was made: how many, and the number of the last.
    hands = models.PositiveIntegerField(default=0)
    last_hand = models.BigIntegerField(default=0)
    findings = models.JSONField(null=True)  # as `bluffr leaks` prints them; null until they are made
    model = models.JSONField(null=True)  # as `PlayerModel.to_json` gives it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "subject", "site", "opponent"], name="one_report_each")
        ]

    def __str__(self) -> str:
        return f"Leak report {self.pk}"
