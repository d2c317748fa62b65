"""The routes under /study/."""

from django.urls import path

from play.study.views import charts, pages, solves

app_name = "study"
urlpatterns = [
    path("", pages.solver, name="solver"),
    path("preflop/", pages.preflop, name="preflop"),
    path("hand/<int:number>/<int:street>/", pages.from_hand, name="hand"),
    path("range/", charts.read_range),
    path("line/", charts.line_ranges),
    path("chart/", charts.chart),
    path("solves/", solves.start),
    path("solves/<int:number>/", solves.status),
    path("solves/<int:number>/cancel/", solves.cancel),
    path("solves/<int:number>/<slug:strategy>/", solves.node),
    path("solves/<int:number>/<slug:strategy>/next/", solves.next_street),
]
