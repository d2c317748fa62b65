"""Everyone whom the player has met, and a page for each."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from play.accounts.access import PlayerRequest, with_player
from play.models import Hand
from play.review.results import Ledger
from play.review.tallies import most_met, tally, winnings_by
from play.review.views.listing import PAGE_SIZE, query_of
from play.review.views.results import winnings_context
from play.review.views.scope import Scope
from play.review.views.tracker import TallyColumn, table_context

_WHO = ("opponent", "site")


@require_safe
@with_player
def opponents(request: PlayerRequest) -> HttpResponse:
    scope = Scope(request)
    page = Paginator(most_met(scope.entries), PAGE_SIZE).get_page(request.GET.get("page"))
    winnings = winnings_by(scope.entries.filter(opponent__in=list(page)), _WHO)
    rows = [
        (name, site, won, query_of(scope.filters | {"against": name, "site": site}))
        for (name, site), won in sorted(winnings.items(), key=lambda item: (-item[1].score.hands, item[0]))
    ]
    return render(
        request, "review/opponents.html", scope.context() | {"page": page, "rows": rows}, status=scope.status
    )


@require_safe
@with_player
def opponent(request: PlayerRequest) -> HttpResponse:
    name, site = (request.GET.get(key, "").replace("\0", "") for key in ("against", "site"))
    scope = Scope(request, {"opponent": name, "site": site})
    if not scope.counts:
        raise Http404
    sides = ((name, True, {"whose": "opponent"}), ("You", False, {"whose": ""}))
    columns = [
        TallyColumn(heading, counted, scope.filters | whose)
        for heading, theirs, whose in sides
        for counted in tally(scope.entries, _WHO, theirs).values()
    ]
    context = (
        scope.context()
        | winnings_context(request, Ledger(scope.entries))
        | table_context(request, scope, columns)
    )
    context |= {"name": name, "site": site, "query": query_of(scope.filters)}
    context["is_modelled"] = (Hand.Kind.IMPORTED, False) in scope.counts
    return render(request, "review/opponent.html", context, status=scope.status)
