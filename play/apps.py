from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        import_module("play.table.receivers")
        import_module("play.matches.receivers")
