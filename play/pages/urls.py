from django.urls import path

from play.pages import model_card, views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("favicon.ico", views.icon),
    path("model-card/", model_card.model_card, name="model-card"),
]
