"""Seeing and editing the ranges that hands from bigger tables are graded from."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from engine.cards.range_text import MAX_RANGE_LENGTH, parse_range
from engine.errors import InputError
from play.accounts.access import PlayerRequest, with_player
from play.review.assumed_ranges import ASSUMED_RANGES, range_texts
from play.review.background import wake
from play.review.models import EditedRange, Entry

_FEWEST_COMBINATIONS = 4  # so that a flop and the other player's cards seldom leave none


class AssumedRangeForm(forms.Form):
    text = forms.CharField(label="Range", max_length=MAX_RANGE_LENGTH, widget=forms.Textarea({"rows": 5}))

    def clean_text(self) -> str:
        try:
            weights = parse_range(text := str(self.cleaned_data["text"]))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        if (weights > 0).sum() < _FEWEST_COMBINATIONS:
            raise forms.ValidationError(f"a range needs at least {_FEWEST_COMBINATIONS} combinations")
        return text


@require_safe
@with_player
def all_ranges(request: PlayerRequest) -> HttpResponse:
    rows = [
        (
            key,
            ASSUMED_RANGES[key].name,
            text,
            100 * parse_range(text).mean(),
            text != ASSUMED_RANGES[key].text,
        )
        for key, text in range_texts(request.user.pk).items()
    ]
    return render(request, "review/assumed_ranges.html", {"rows": rows})


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def one_range(request: PlayerRequest, key: str) -> HttpResponse:
    if not (assumed := ASSUMED_RANGES.get(key)):
        raise Http404
    text = range_texts(request.user.pk)[key]
    form = AssumedRangeForm(initial={"text": text})
    if request.method == "POST":
        form = AssumedRangeForm({"text": assumed.text} if "reset" in request.POST else request.POST)
        if form.is_valid():
            hands = _change(request, key, text, form.cleaned_data["text"])
            regrading = f" Grading {hands:,} hand{'s' * (hands > 1)} again." if hands else ""
            messages.success(request, f"Saved.{regrading}")
            return redirect("review:assumed-range", key)
    context = {"form": form, "name": assumed.name, "edited": text != assumed.text}
    return render(request, "review/assumed_range.html", context, status=400 if form.errors else 200)


@transaction.atomic
def _change(request: PlayerRequest, key: str, before: str, text: str) -> int:
    """Returns how many hands are to be graded again."""
    EditedRange.objects.filter(player=request.user, key=key).delete()
    if text != ASSUMED_RANGES[key].text:
        EditedRange.objects.create(player=request.user, key=key, text=text)
    if (parse_range(text) == parse_range(before)).all():
        return 0
    transaction.on_commit(wake)
    resting_on_it = Entry.objects.filter(Q(own_range=key) | Q(opponent_range=key), player=request.user)
    return resting_on_it.exclude(grading=Entry.Grading.NOT_ASKED).update(outdated=True)
