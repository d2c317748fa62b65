from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "play.review"
    verbose_name = "Hand review"
