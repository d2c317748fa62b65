"""Every HTTP route."""

from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Bluffr administration"

urlpatterns = [
    path("", include("play.table.urls")),
    path("", include("play.pages.urls")),
    path("accounts/", include("play.accounts.urls")),
    path("api/", include("play.api.urls")),
    path("hands/", include("play.review.urls")),
    path("leaks/", include("play.leaks.urls")),
    path("matches/", include("play.matches.urls")),
    path("practice/", include("play.practice.urls")),
    path("study/", include("play.study.urls")),
    path("train/", include("play.train.urls")),
    path("admin/", admin.site.urls),
]
handler404 = "play.pages.views.not_found"
handler400 = "play.pages.views.bad_request"
handler500 = "play.pages.views.server_error"
