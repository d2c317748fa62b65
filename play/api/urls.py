from django.urls import path

from play.api.views import api

urlpatterns = [path("v1/", api.urls)]
