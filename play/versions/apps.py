from django.apps import AppConfig
from django.db.models.signals import pre_delete


class VersionsConfig(AppConfig):
    name = "play.versions"
    verbose_name = "Blueprints"

    def ready(self) -> None:
        from play.versions.switching import guard_deletion

        pre_delete.connect(guard_deletion, self.get_model("Version"))
