from importlib import import_module

from django.apps import AppConfig


class LeaksConfig(AppConfig):
    name = "play.leaks"

    def ready(self) -> None:
        import_module("play.leaks.receivers")
