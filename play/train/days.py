"""The trainer's day, which is the same for everybody on a server."""

from datetime import date

from django.utils import timezone


def today() -> date:
    """In UTC."""
    return timezone.now().date()
