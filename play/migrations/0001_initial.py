import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import play.fairness


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly "
                        "assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect "
                        "this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                ("is_guest", models.BooleanField(default=False)),
                ("last_seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("opponent", models.CharField(default="bluffr", max_length=64)),
                (
                    "depth",
                    models.PositiveSmallIntegerField(
                        default=100,
                        validators=[
                            django.core.validators.MinValueValidator(20),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        choices=[
                            ("instant", "Instant"),
                            ("fast", "Fast"),
                            ("normal", "Normal"),
                            ("slow", "Slow"),
                        ],
                        default="normal",
                        max_length=8,
                    ),
                ),
                ("four_colours", models.BooleanField(default=False)),
                ("hotkeys", models.BooleanField(default=True)),
                ("open_book", models.BooleanField(default=False)),
                (
                    "aggression",
                    models.FloatField(
                        default=0.0,
                        validators=[
                            django.core.validators.MinValueValidator(-1.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                (
                    "looseness",
                    models.FloatField(
                        default=0.0,
                        validators=[
                            django.core.validators.MinValueValidator(-1.0),
                            django.core.validators.MaxValueValidator(1.0),
                        ],
                    ),
                ),
                ("use_search", models.BooleanField(default=True)),
                ("use_reads", models.BooleanField(default=True)),
                ("dynamic_sizes", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions "
                        "granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("played", "Played"),
                            ("assisted", "Assisted"),
                            ("practice", "Practice"),
                            ("imported", "Imported"),
                        ],
                        default="played",
                        max_length=8,
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("opponent", models.CharField(default="bluffr", max_length=64)),
                ("seat", models.PositiveSmallIntegerField()),
                ("stacks", models.JSONField()),
                ("actions", models.JSONField(default=list)),
                ("hole", models.CharField(blank=True, max_length=4)),
                ("opponent_hole", models.CharField(blank=True, max_length=4)),
                ("board", models.CharField(blank=True, max_length=10)),
                ("net", models.BigIntegerField(default=0)),
                ("server_seed", models.CharField(blank=True, max_length=64)),
                ("client_seed", models.CharField(blank=True, max_length=64)),
                ("dice", models.BigIntegerField(default=0)),
                ("blueprint", models.CharField(blank=True, db_index=True, max_length=100)),
                ("aggression", models.FloatField(default=0.0)),
                ("looseness", models.FloatField(default=0.0)),
                ("setup", models.JSONField(blank=True, default=dict)),
                ("decisions", models.JSONField(blank=True, default=list)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="table",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("revision", models.BigIntegerField(default=0)),
                ("next_seed", models.CharField(default=play.fairness.new_seed, max_length=64)),
                ("next_seat", models.PositiveSmallIntegerField(default=1)),
                ("hands_played", models.PositiveIntegerField(default=0)),
                ("net", models.BigIntegerField(default=0)),
                ("range_grid", models.JSONField(blank=True, null=True)),
                ("reads", models.JSONField(blank=True, null=True)),
                (
                    "hand",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="play.hand",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["player", "-started_at"], name="hands_by_date"),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                condition=models.Q(("fingerprint", ""), _negated=True),
                fields=("player", "fingerprint"),
                name="hand_stored_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at__isnull", True)),
                fields=("player",),
                name="one_hand_at_a_time",
            ),
        ),
    ]
