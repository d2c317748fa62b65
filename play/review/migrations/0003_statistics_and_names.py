from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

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
FILTERED = (*SORTS.values(), "holding", "kind", "big_table", "board", "upload", "depth", "events")
GRAPHED = ("all_in_net", "luck_net", "big_blind", "money", "seat", "line", "currency")
BUTTON = 6


def sorted_index(order: str) -> models.Index:
    others = [column for column in FILTERED if column != SORTS[order]]
    others += GRAPHED if order == "date" else ()
    return models.Index(fields=["player", SORTS[order], "hand", *others], name=f"entries_by_{order}")


def fill_in(apps: Any, _editor: Any) -> None:
    """The other new columns need each hand replayed, which the server does in the background."""
    apps.get_model("review", "Entry").objects.filter(seat=1).update(position=BUTTON)
    apps.get_model("review", "Upload").objects.update(
        seen=models.F("added") + models.F("known") + models.F("absent") + models.F("skipped")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
        ("review", "0002_sorted_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EditedRange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScreenName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("site", models.CharField(blank=True, max_length=100)),
                ("name", models.CharField(max_length=100)),
            ],
        ),
        *(migrations.RemoveIndex(model_name="entry", name=f"entries_by_{order}") for order in SORTS),
        migrations.AddField(
            model_name="entry",
            name="big_blind",
            field=models.FloatField(default=0.0),
        ),
        migrations.AddField(
            model_name="entry",
            name="big_table",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="currency",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="entry",
            name="depth",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="events",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="hole_order",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="money",
            field=models.FloatField(default=0.0),
        ),
        migrations.AddField(
            model_name="entry",
            name="opponent_events",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="opponent_range",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="entry",
            name="outdated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="own_range",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="entry",
            name="position",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "Small blind"),
                    (1, "Big blind"),
                    (2, "Early"),
                    (3, "Lojack"),
                    (4, "Hijack"),
                    (5, "Cutoff"),
                    (6, "Button"),
                ],
                default=1,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="site",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="entry",
            name="stake",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="upload",
            name="corrected",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="growing",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="upload",
            name="modified",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="question",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="upload",
            name="reading",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="upload",
            name="seen",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="source",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="upload",
            name="stray",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
        *(migrations.AddIndex(model_name="entry", index=sorted_index(order)) for order in SORTS),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=[
                    "player",
                    "seat",
                    "depth",
                    "events",
                    "currency",
                    "position",
                    "stake",
                    "kind",
                    "big_table",
                    "played_at",
                    "opponent",
                    "site",
                    "opponent_events",
                    "net",
                    "money",
                ],
                name="entries_by_events",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("events", None)), fields=["hand"], name="entries_to_count"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("outdated", True)),
                fields=["player", "played_at"],
                name="entries_to_regrade",
            ),
        ),
        migrations.AddField(
            model_name="editedrange",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="edited_ranges",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="repeat",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="repeats", to="review.entry"
            ),
        ),
        migrations.AddField(
            model_name="repeat",
            name="upload",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="repeats",
                to="review.upload",
            ),
        ),
        migrations.AddField(
            model_name="screenname",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="screen_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="editedrange",
            constraint=models.UniqueConstraint(fields=("player", "key"), name="range_edited_once"),
        ),
        migrations.AddConstraint(
            model_name="repeat",
            constraint=models.UniqueConstraint(fields=("upload", "entry"), name="repeat_noted_once"),
        ),
        migrations.AddConstraint(
            model_name="screenname",
            constraint=models.UniqueConstraint(fields=("player", "site", "name"), name="name_kept_once"),
        ),
    ]
