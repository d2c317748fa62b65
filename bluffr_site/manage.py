"""`bluffr manage`: what `manage.py` does, for an installation that has no such file."""

import os

import typer

CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def choose_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bluffr_site.settings")


def run_django(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    choose_settings()
    execute_from_command_line(arguments)


def command(context: typer.Context) -> None:
    """Run one of Django's commands, such as createsuperuser."""
    run_django(["bluffr manage", *context.args])
