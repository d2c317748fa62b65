"""The routes under /train/."""

from django.urls import path

from play.train.views import coach, drills, pages

app_name = "train"
urlpatterns = [
    path("", pages.home, name="home"),
    path("daily/", pages.daily_page, name="daily"),
    path("rating/", pages.rating_page, name="rating"),
    path("drill/", drills.drill_page, name="drill"),
    path("drill/deal/", drills.deal),
    path("drill/<row:pk>/answer/", drills.answer),
    path("drill/<row:pk>/on/", drills.go_on),
    path("hint/", coach.hint),
    path("recap/", coach.recap, name="recap"),
]
