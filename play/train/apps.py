from importlib import import_module

from django.apps import AppConfig


class TrainConfig(AppConfig):
    name = "play.train"

    def ready(self) -> None:
        import_module("play.train.receivers")
