"""The routes under /study/."""

from django.urls import path

from play.study.views import charts, pages, reports, saved, solves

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
    path("solves/<int:number>/name/", saved.name_solve),
    path("solves/<int:number>/<slug:strategy>/", solves.node),
    path("solves/<int:number>/<slug:strategy>/next/", solves.next_street),
    path("reports/", reports.start),
    path("reports/<int:number>/", reports.page, name="report"),
    path("reports/<int:number>/rows/", reports.rows),
    path("reports/<int:number>/csv/", reports.as_csv, name="report_csv"),
    path("reports/<int:number>/cancel/", reports.cancel),
    path("saved/", saved.page, name="saved"),
    path("saved/solves/<int:number>/", saved.open_solve),
    path("saved/ranges/", saved.name_range),
    path("saved/ranges/<int:number>/", saved.open_range),
    path("saved/<slug:kind>/<int:number>/delete/", saved.delete, name="delete"),
]
