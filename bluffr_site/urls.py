"""Every HTTP route."""

from django.contrib import admin
from django.urls import include, path

admin.site.site_header = admin.site.site_title = "Bluffr administration"

urlpatterns = [
    path("", include("play.urls")),
    path("hands/", include("play.review.urls")),
    path("practice/", include("play.practice.urls")),
    path("study/", include("play.study.urls")),
    path("admin/", admin.site.urls),
]
handler404 = "play.views.not_found"
