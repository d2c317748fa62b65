"""EV loss, winnings, frequencies and the costliest kinds of spot, for one kind of hand at a time."""

from typing import Any

from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from play.accounts.access import PlayerRequest, with_player
from play.review.models import Mark
from play.review.progress import loss_trend
from play.review.results import Ledger, frequencies, leaks
from play.review.views.listing import query_of
from play.review.views.scope import Scope


@require_safe
@with_player
def results(request: PlayerRequest) -> HttpResponse:
    scope = Scope(request)
    entries, ledger = scope.entries, Ledger(scope.entries)
    context = scope.context() | winnings_context(request, ledger)
    if ledger.hands:
        names = entries.order_by().values_list("opponent", flat=True)
        opponent = next(iter(names[:1]), "")
        costly = list(leaks(entries))
        links = [
            query_of(scope.filters | {"spot": one.spot, "move": one.move, "sort": "-loss"}) for one in costly
        ]
        context |= {
            "frequencies": frequencies(entries, ledger),
            "opponent": "Your opponents" if names.exclude(opponent=opponent).exists() else opponent,
            "loss": loss_trend(entries),
            "leaks": costly,
            "linked_leaks": zip(costly, links, strict=True),
            "graded": entries.filter(mark__gte=Mark.BEST).aggregate(
                hands=Count("*"), loss=Sum("loss"), regrading=Count("pk", filter=Q(outdated=True))
            ),
        }
    return render(request, "review/results.html", context, status=scope.status)


def winnings_context(request: HttpRequest, ledger: Ledger) -> dict[str, Any]:
    """For review/winnings.html."""
    if not ledger.hands:
        return {"hands": 0}
    currency = wanted if (wanted := request.GET.get("money", "")) in ledger.currencies else ""
    scores = ledger.scores()
    return {
        "hands": ledger.hands,
        "chart": ledger.graph(currency),
        "scores": scores,
        "lines": [
            (*score, money)
            for score, money in zip(scores + ledger.part_scores(), ledger.money(), strict=True)
        ],
        "currencies": ledger.currencies,
        "currency": currency,
    }
