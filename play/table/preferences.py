"""The settings page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from engine.bot.dial_costs import DialCost, dial_costs
from engine.bot.dial_preview import preview_dials
from engine.bot.dials import Dials
from play.accounts.access import PlayerRequest, with_player
from play.models import DEEPEST, SHALLOWEST, Player
from play.table.room import room
from play.versions import blueprints


def _dial(help_text: str) -> forms.FloatField:
    slider = forms.NumberInput({"type": "range", "step": "0.05"})
    return forms.FloatField(min_value=-1, max_value=1, widget=slider, help_text=help_text)


class DialsForm(forms.Form):
    aggression = _dial(
        "Up: it bets and raises more, chiefly with strong hands and draws. Down: bluffs go first."
    )
    looseness = _dial("Up: it calls more with medium hands and draws. Down: it folds its weakest calls.")


class SettingsForm(DialsForm, forms.ModelForm):  # type: ignore[type-arg]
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
            "use_search": "Solve as it plays",
            "use_reads": "Learn my habits",
            "dynamic_sizes": "Choose a bet size for each spot",
            "four_colours": "Four-colour deck",
        }
        help_texts = {
            "use_search": "Bluffr solves the very spot, in about a second. Off, it plays presolved.",
            "use_reads": "Bluffr keeps a read on you and bends its mix to punish what it sees.",
            "dynamic_sizes": "Before it solves, Bluffr picks the one bet size that loses least.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page sends back what it first showed. What its user left alone may have changed elsewhere since.
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.is_bound or self.add_initial_prefix(name) in self.data


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_player
def settings_page(request: PlayerRequest) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=request.user)
    if form.is_valid():
        form.instance.save(update_fields=form.changed_data)
        room.announce_change(request.user.pk)
        messages.success(
            request, "Saved. Pace, deck and hotkeys change now, and the rest with the next hand."
        )
        return redirect("settings")
    context = {"form": form, "costs": _costs_by_setting(), "stored": form.initial}
    return render(request, "play/settings.html", context, status=400 if form.errors else 200)


@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """What a setting of the dials does to Bluffr's range in the sample spots."""
    form = DialsForm(request.GET)
    if not form.is_valid():
        return JsonResponse(
            {"error": "aggression and looseness must each be a number from -1 to 1"}, status=400
        )
    return JsonResponse({"spots": preview_dials(blueprints.live_blueprint(), Dials(**form.cleaned_data))})


def _costs_by_setting() -> dict[str, dict[str, DialCost]]:
    rows: dict[str, dict[str, DialCost]] = {}
    for cost in dial_costs():
        setting = f"{cost['dial'].capitalize()} {cost['setting']:+d}".replace("-", "−")
        rows.setdefault(setting, {})[cost["opponent"].replace("-", "_")] = cost
    return rows
