from django.urls import path

from play.matches import views

app_name = "matches"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("resume/", views.resume, name="resume"),
    path("cash/", views.to_cash, name="cash"),
    path("<int:pk>/", views.review, name="match"),
    path("<int:pk>/export/", views.export, name="export"),
]
