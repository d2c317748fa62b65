from django.urls import path

from play.review.views import data, hand, imports, listing, results

app_name = "review"
urlpatterns = [
    path("", listing.hand_list, name="list"),
    path("export/", listing.export, name="export"),
    path("grade/", listing.grade, name="grade"),
    path("progress/", listing.progress, name="progress"),
    path("results/", results.results, name="results"),
    path("import/", imports.import_hands, name="import"),
    path("import/status/", imports.status, name="import-status"),
    path("import/<int:pk>/remove/", imports.remove, name="remove-upload"),
    path("data/", data.your_data, name="data"),
    path("data/download/", data.download, name="download"),
    path("<int:pk>/", hand.replay, name="hand"),
    path("<int:pk>/export/", hand.export, name="export-hand"),
    path("<int:pk>/grades/", hand.grades, name="grades"),
    path("<int:pk>/ranges/", hand.ranges, name="ranges"),
    path("<int:pk>/star/", hand.star, name="star"),
    path("<int:pk>/note/", hand.note, name="note"),
    path("<int:pk>/share/", hand.share, name="share"),
    path("shared/<slug:token>/", hand.replay, name="shared"),
    path("shared/<slug:token>/grades/", hand.grades),
    path("shared/<slug:token>/ranges/", hand.ranges),
]
