"""Blueprint versions in Django's admin."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from engine.blueprint.file import SIZE_LIMIT
from engine.errors import InputError
from play.models import BLUFFR, Hand
from play.versions import blueprints, comparing, evaluating, switching
from play.versions.adding import add_upload, register_shipped
from play.versions.models import Change, Evaluation, Live, Version

_LIST = "admin:versions_version_changelist"
_PAGE = "admin:versions_version_change"
_EVALUATIONS_SHOWN = 5


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Blueprint file",
        widget=forms.FileInput({"data-limit": SIZE_LIMIT}),
        help_text=f"As bluffr train writes it, up to {SIZE_LIMIT >> 20} MB. It is not made live.",
    )


@admin.register(Version)
class VersionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = [
        *("name", "live", "abstraction_version", "sizes", "iteration_count", "situation_count"),
        *("file_size", "short_checksum", "date", "hands_played", "evaluation"),
    ]
    readonly_fields = [
        *("live", "abstraction_version", "sizes", "iteration_count", "situation_count", "file_size"),
        *("checksum", "trained_at", "added_at", "shipped", "hands_played"),
    ]
    fields = tuple(readonly_fields)
    ordering = ["-trained_at"]
    actions = ["evaluate", "make_live"]
    change_list_template, change_form_template = "versions/list.html", "versions/version.html"

    class Media:
        css = {"all": ["css/tokens.css", "css/poker.css", "versions/admin.css"]}
        js = [forms.Script("versions/admin.js", type="module")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Version]:
        played = Hand.objects.filter(blueprint=OuterRef("name"), opponent=BLUFFR)
        hands = played.values("blueprint").annotate(count=Count("pk"))
        return Version.objects.annotate(
            is_live=Exists(Live.objects.filter(version=OuterRef("name"))),
            hands=Subquery(hands.values("count")),
        ).order_by(*self.ordering)

    # Columns

    @admin.display(boolean=True, ordering="is_live")
    def live(self, version: Any) -> bool:
        return bool(version.is_live)

    @admin.display(description="bet sizes (pots)")
    def sizes(self, version: Version) -> str:
        first, reraise = (comparing.list_sizes(version.bet_sizes[menu]) for menu in ("first", "reraise"))
        return format_html('<span class="nowrap">{}<br>re-raise {}</span>', first, reraise)

    @admin.display(description="iterations", ordering="iterations")
    def iteration_count(self, version: Version) -> str:
        return f"{version.iterations:,}"

    @admin.display(description="situations", ordering="situations")
    def situation_count(self, version: Version) -> str:
        return f"{version.situations:,}"

    @admin.display(description="size", ordering="size")
    def file_size(self, version: Version) -> str:
        return filesizeformat(version.size)

    @admin.display(description="checksum")
    def short_checksum(self, version: Version) -> str:
        return format_html('<code title="SHA-256 {}">{}</code>', version.checksum, version.checksum[:12])

    @admin.display(description="date", ordering="trained_at")
    def date(self, version: Version) -> str:
        return format_html('<span class="nowrap">{}</span>', version.trained_at.date().isoformat())

    @admin.display(ordering="hands")
    def hands_played(self, version: Any) -> str:
        return f"{version.hands or 0:,}"

    @admin.display(description="evaluation (bb/100)")
    def evaluation(self, version: Version) -> str:
        return render_to_string("versions/summary.html", {"evaluation": version.evaluations.last()})

    # Pages

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:pk>/act/", guarded(require_POST(self.act_view)), name="versions_version_act"),
            path("progress/<int:pk>/", guarded(self.progress_view), name="versions_progress"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        register_shipped()
        context: dict[str, Any] = {"title": "Blueprint versions", "previous": switching.previous_version()}
        context["is_nav_sidebar_enabled"] = False  # the columns need its room
        return super().changelist_view(request, context | {"may_switch": self.has_change_permission(request)})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            try:
                version = add_upload(form.cleaned_data["file"].chunks(), request.user.get_username())
            except InputError as error:
                form.add_error("file", str(error))
            else:
                messages.success(request, f"The file passed every check, and is stored as {version}.")
                return redirect(_PAGE, version.pk)
        context = {"title": "Upload a blueprint", "form": form, "opts": self.opts, "media": self.media}
        return TemplateResponse(
            request, "versions/upload.html", self.admin_site.each_context(request) | context
        )

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        version = self.get_object(request, object_id)
        context = {}
        if version and self.has_view_or_change_permission(request):
            context = _describe(version, request.GET.get("depth")) | {"title": version.name, "subtitle": None}
            context["may_switch"] = self.has_change_permission(request)
        return super().change_view(request, object_id, form_url, context)

    def progress_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        evaluation = get_object_or_404(Evaluation, pk=pk)
        return JsonResponse({"running": evaluation.running, "percent": evaluation.percent})

    def act_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        version = get_object_or_404(Version, pk=pk)
        if "roll_back" in request.POST:
            _switch(request, version, Change.Event.ROLLED_BACK)
            return redirect(_LIST)
        if "make_live" in request.POST:
            self.make_live(request, [version])
        elif "evaluate" in request.POST:
            self.evaluate(request, [version])
        return redirect(_PAGE, pk)

    # Changes

    def has_change_permission(self, request: HttpRequest, obj: Version | None = None) -> bool:
        """The permission is to evaluate and to switch. Nobody may edit a version."""
        return obj is None and super().has_change_permission(request)

    @admin.action(description="Evaluate", permissions=["change"])
    def evaluate(self, request: HttpRequest, versions: Iterable[Version]) -> None:
        for version in versions:
            evaluating.start_evaluation(version)
            messages.success(request, f"Evaluating {version} in the background.")

    @admin.action(description="Make live", permissions=["change"])
    def make_live(self, request: HttpRequest, versions: Iterable[Version]) -> None:
        match list(versions):
            case [version]:
                _switch(request, version, Change.Event.MADE_LIVE)
            case _:
                messages.error(request, "Only one version can be live: select one.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        counts = {self.opts.verbose_name_plural: len(objs)}
        reasons = [reason for version in objs for reason in switching.reasons_to_keep(version)]
        return [f"{version}, its file and its evaluations" for version in objs], counts, set(), reasons

    def delete_model(self, request: HttpRequest, obj: Version) -> None:
        try:
            switching.delete_version(obj, request.user.get_username())
        except InputError as error:
            # It was made live between the check and here. Django would go on to report a success.
            raise PermissionDenied(str(error)) from error

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Version]) -> None:
        for version in queryset:
            self.delete_model(request, version)


@admin.register(Change)
class ChangeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["at", "event", "version", "replaced", "who"]
    list_display_links = None
    list_filter = ["event"]

    @admin.display(description="by")
    def who(self, change: Change) -> str:
        return change.by or "Bluffr"

    def has_add_permission(self, request: HttpRequest, obj: Change | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


def _switch(request: HttpRequest, version: Version, event: Change.Event) -> None:
    try:
        switching.make_live(version, request.user.get_username(), event)
    except InputError as error:
        messages.error(request, f"Nothing has changed: {error}.")
    else:
        messages.success(request, f"Now {version} is live. Hands in progress finish as they began.")


def _describe(version: Version, wanted_depth: str | None) -> dict[str, Any]:
    depth = next((depth for depth in comparing.DEPTHS if str(depth) == wanted_depth), 100)
    live = Live.objects.get()
    context = {
        "live": live,
        "previous": switching.previous_version(),
        "evaluations": version.evaluations.order_by("-pk")[:_EVALUATIONS_SHOWN],
        "depth": depth,
        "depths": comparing.DEPTHS,
    }
    try:
        blueprint = blueprints.blueprint_named(version.name)
        other = None if live.version_id == version.name else blueprints.blueprint_named(live.version_id)
    except InputError as error:
        return context | {"trouble": str(error)}
    facts = comparing.changed_facts(blueprint, other) if other else []
    return context | {"facts": facts, "charts": comparing.preflop_charts(blueprint, other, depth)}
