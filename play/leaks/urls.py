from django.urls import path

from play.leaks import views

app_name = "leaks"
urlpatterns = [
    path("", views.page, name="page"),
    path("<int:pk>/progress/", views.progress, name="progress"),
    path("<int:pk>/spar/", views.spar, name="spar"),
]
