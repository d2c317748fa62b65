"""Winnings, frequencies and the costliest kinds of spot, for one kind of hand at a time."""

from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from play.access import PlayerRequest, with_player
from play.models import Hand
from play.review import chart
from play.review.filters import HandFilter
from play.review.models import Entry
from play.review.results import frequencies, leaks, scores, winnings

# Choosing hands by how they went would make the margins meaningless.
_FILTERS = ("kind", "since", "until", "opponent", "position")


@require_safe
@with_player
def results(request: PlayerRequest) -> HttpResponse:
    counts = dict(Entry.objects.filter(player=request.user).values_list("kind").annotate(Count("pk")))
    given = {name: value for name in _FILTERS if (value := request.GET.get(name))}
    given.setdefault("kind", next((kind for kind in Hand.Kind.values if kind in counts), Hand.Kind.PLAYED))
    form = HandFilter(given)
    entries = form.entries(request.user)
    chips = winnings(entries)
    context = {
        "form": form,
        "fields": [form[name] for name in _FILTERS[1:]],
        "kind": given["kind"],
        "kinds": [(kind.value, kind.label, counts.get(kind, 0)) for kind in Hand.Kind],
        "hands": chips.shape[1],
    }
    if chips.size:
        opponents = list(entries.order_by().values_list("opponent", flat=True).distinct()[:2])
        context |= {
            "chart": chart.draw(chips),
            "scores": scores(chips),
            "frequencies": frequencies(entries),
            "opponent": opponents[0] if len(opponents) == 1 else "Your opponents",
            "leaks": leaks(entries),
            "graded": entries.exclude(mark=None).aggregate(hands=Count("pk"), loss=Sum("loss")),
        }
    return render(request, "review/results.html", context, status=400 if form.errors else 200)
