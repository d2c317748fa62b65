"""The routes of the table, the accounts and the settings."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
