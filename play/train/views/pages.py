"""The trainer's front page, the daily ten's result, and the rating."""

from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from engine.drills.kinds import KINDS
from engine.drills.rating import WINDOW
from engine.game.rules import STREET_NAMES
from play.accounts.access import PlayerRequest, with_player
from play.train import daily, mistakes, ratings
from play.train.models import Listing, Mistake
from play.train.stock import stock_every_kind


@require_safe
@with_player
def home(request: PlayerRequest) -> HttpResponse:
    player = request.user
    mistakes.solve_due_ahead(player)
    daily.prepare()
    stock_every_kind()
    context = {
        "streets": [
            (name, [(key, kind.name) for key, kind in KINDS.items() if kind.street == street])
            for street, name in enumerate(STREET_NAMES)
        ],
        "daily": daily.result_of(player),
        "due": mistakes.due(player).count(),
        "kept": Mistake.objects.filter(player=player).aggregate(count=Count("pk"), next=Min("due_on")),
        "rating": ratings.drill_rating(player),
    }
    return render(request, "train/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def daily_page(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if request.method == "POST":
        if "listed" in request.POST:
            Listing.objects.get_or_create(player=player)
        else:
            Listing.objects.filter(player=player).delete()
        return redirect("train:daily")
    context = {
        "daily": daily.result_of(player),
        "scores": daily.scores(),
        "listed": Listing.objects.filter(player=player).exists(),
    }
    return render(request, "train/daily.html", context)


@require_safe
@with_player
def rating_page(request: PlayerRequest) -> HttpResponse:
    at_table = request.GET.get("of") == "table"
    overall, *streets = ratings.histories(
        (ratings.table_run if at_table else ratings.drill_run)(request.user)
    )
    context = {"at_table": at_table, "overall": overall, "streets": streets, "window": WINDOW}
    return render(request, "train/rating.html", context)
