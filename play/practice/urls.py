"""The routes under /practice/."""

from django.urls import path

from play.practice import views

app_name = "practice"
urlpatterns = [
    path("", views.table, name="table"),
    path("yourself/", views.yourself, name="yourself"),
    path("hands/", views.upload, name="upload"),
]
