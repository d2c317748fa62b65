"""What the table's page asks of the coach."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import InputError
from play.accounts.access import PlayerRequest, with_player
from play.train import coach
from play.train.asking import LARGEST_ROW
from play.train.views.drills import answered_in_json
from play.web.refusals import refuse


class MomentForm(forms.Form):
    hand = forms.IntegerField(min_value=1, max_value=LARGEST_ROW)
    number = forms.IntegerField(min_value=0)


class SittingForm(forms.Form):
    last = forms.IntegerField(min_value=1, max_value=LARGEST_ROW)
    hands = forms.IntegerField(min_value=0)


@answered_in_json
def hint(request: PlayerRequest) -> dict[str, Any]:
    if not (form := MomentForm(request.POST)).is_valid():
        raise InputError("a hint needs the numbers of the hand and of its next action")
    return coach.hint(request.user, **form.cleaned_data)


@require_safe
@never_cache
@with_player
def recap(request: PlayerRequest) -> HttpResponse:
    if not (form := SittingForm(request.GET)).is_valid():
        return refuse(
            request, 400, "A recap needs the number of the last hand, and how many hands there were."
        )
    sitting = coach.recap(request.user, form.cleaned_data["last"], form.cleaned_data["hands"])
    return render(request, "train/recap.html", {"recap": sitting})
