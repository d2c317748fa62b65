from django.urls import path

from play.table import preferences, views

urlpatterns = [
    path("", views.table, name="table"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/preview/", preferences.preview, name="preview"),
]
