"""The routes of the table, the accounts, the settings and the API."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from play import accounts, model_card, preferences, views
from play.api import api

urlpatterns = [
    path("", views.table, name="table"),
    path("healthz", views.health, name="health"),
    path("favicon.ico", views.icon),
    path("model-card/", model_card.model_card, name="model-card"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/preview/", preferences.preview, name="preview"),
    path("accounts/sign-up/", accounts.sign_up, name="sign-up"),
    path("accounts/sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("accounts/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("accounts/who/", accounts.who, name="who"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="change-password"),
    path("api/v1/", api.urls),
]
