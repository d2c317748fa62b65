"""The settings page."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from play.access import PlayerRequest, with_player
from play.models import DEEPEST, SHALLOWEST, Player


def _dial(help_text: str) -> forms.FloatField:
    slider = forms.NumberInput({"type": "range", "step": "0.05"})
    return forms.FloatField(min_value=-1, max_value=1, widget=slider, help_text=help_text)


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    aggression = _dial(
        "Up: it bets and raises more, chiefly with strong hands and draws. Down: bluffs go first."
    )
    looseness = _dial("Up: it calls more with medium hands and draws. Down: it folds its weakest calls.")
    depth = forms.IntegerField(
        label="Stack depth",
        min_value=SHALLOWEST,
        max_value=DEEPEST,
        help_text=f"Big blinds for each player at the start of every hand, from {SHALLOWEST} to {DEEPEST}.",
    )

    class Meta:
        model = Player
        fields = [
            *("aggression", "looseness", "use_search", "use_reads", "dynamic_sizes"),
            *("depth", "pace", "four_colours", "hotkeys"),
        ]
        labels = {
            "use_search": "Search from the flop on",
            "use_reads": "Learn my habits",
            "dynamic_sizes": "Choose bet sizes for each spot",
            "four_colours": "Four-colour deck",
        }
        help_texts = {
            "use_search": "Bluffr solves the real street as it plays. Without it, it answers at once from the blueprint.",
            "use_reads": "Bluffr keeps a read on you and bends its mix to punish what it sees.",
            "dynamic_sizes": "Before it searches, Bluffr picks the few sizes that lose least in this spot.",
        }


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def settings_page(request: PlayerRequest) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        form.instance.save(update_fields=SettingsForm.Meta.fields)
        messages.success(request, "Saved. Bluffr plays this way from the next hand.")
        return redirect("settings")
    return render(request, "play/settings.html", {"form": form}, status=400 if form.errors else 200)
