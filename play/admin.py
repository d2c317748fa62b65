"""Players in Django's admin, where a superuser lets others administer."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from play.models import Player


class RightsForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if self.instance.is_only_administrator:
            for right in ("is_staff", "is_superuser"):
                if not self.cleaned_data.get(right):
                    self.add_error(right, "The only administrator must keep this. Appoint another first.")


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Players make and delete their own accounts, so only their rights change here."""

    form = RightsForm
    list_display = ["username", "is_staff", "is_superuser", "last_seen"]
    list_filter = ["is_staff"]
    search_fields = ["username"]
    ordering = ["username"]
    fields = ("username", "is_staff", "is_superuser", "groups", "user_permissions")
    readonly_fields = ["username"]
    filter_horizontal = ["groups", "user_permissions"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_guest=False)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return isinstance(request.user, Player) and request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
