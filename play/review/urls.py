from django.urls import converters, path, register_converter

from play.review.views import assumed, data, hand, imports, listing, opponents, results, tracker


class RowNumber(converters.IntConverter):
    """A number small enough for any database to look up."""

    regex = "[0-9]{1,18}"


register_converter(RowNumber, "row")

app_name = "review"
urlpatterns = [
    path("", listing.hand_list, name="list"),
    path("export/", listing.export, name="export"),
    path("grade/", listing.grade, name="grade"),
    path("progress/", listing.progress, name="progress"),
    path("results/", results.results, name="results"),
    path("statistics/", tracker.statistics, name="statistics"),
    path("statistics/progress/", tracker.progress, name="statistics-progress"),
    path("opponents/", opponents.opponents, name="opponents"),
    path("opponent/", opponents.opponent, name="opponent"),
    path("ranges/", assumed.all_ranges, name="assumed-ranges"),
    path("ranges/<slug:key>/", assumed.one_range, name="assumed-range"),
    path("paste/", imports.paste, name="paste"),
    path("import/", imports.import_hands, name="import"),
    path("import/status/", imports.status, name="import-status"),
    path("import/<row:pk>/remove/", imports.remove, name="remove-upload"),
    path("import/<row:pk>/answer/", imports.say_who, name="answer-upload"),
    path("import/names/<row:pk>/forget/", imports.forget, name="forget-name"),
    path("data/", data.your_data, name="data"),
    path("data/download/", data.download, name="download"),
    path("<row:pk>/", hand.replay, name="hand"),
    path("<row:pk>/export/", hand.export, name="export-hand"),
    path("<row:pk>/grades/", hand.grades, name="grades"),
    path("<row:pk>/ranges/", hand.ranges, name="ranges"),
    path("<row:pk>/star/", hand.star, name="star"),
    path("<row:pk>/note/", hand.note, name="note"),
    path("<row:pk>/share/", hand.share, name="share"),
    path("shared/<slug:token>/", hand.replay, name="shared"),
    path("shared/<slug:token>/grades/", hand.grades),
    path("shared/<slug:token>/ranges/", hand.ranges),
]
