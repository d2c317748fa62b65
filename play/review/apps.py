from importlib import import_module

from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "play.review"
    verbose_name = "Hand review"

    def ready(self) -> None:
        import_module("play.review.receivers")
