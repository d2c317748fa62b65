"""Uploading and pasting hand histories, and saying who you are in them."""

import io
from itertools import islice
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, Sum
from django.db.models.lookups import IsNull
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.errors import InputError
from engine.game.rules import NOBODY
from engine.histories.archives import SIZE_LIMIT
from engine.histories.files import read_stream
from engine.histories.record import HandRecord, Skipped
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.review.background import prefer, wake
from play.review.identity import NONE_OF_THEM, Sides, has_owner
from play.review.importing import accept, answer, import_some, wait_for
from play.review.models import Entry, ScreenName, Upload
from play.review.quota import gradable, request_grades
from play.review.removal import remove_upload
from play.review.storing import stored_already
from play.review.views.listing import report_request

LONGEST_PASTE = 100_000  # characters

_UPLOADS_SHOWN = 100
_PATIENCE = 2.0  # seconds of importing before the page answers, so that a small file is simply done
_PASTE_PATIENCE = 20.0
_PASTED = "Pasted text"


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def import_hands(request: PlayerRequest) -> HttpResponse:
    errors = _receive(request) if request.method == "POST" else []
    if request.method == "POST" and not errors:
        return _show_uploads()
    return _page(request, 400 if errors else 200, errors=errors)


def _show_uploads() -> HttpResponse:
    return redirect(reverse("review:import") + "#uploads")


def _page(request: PlayerRequest, status: int, **context: Any) -> HttpResponse:
    names = ScreenName.objects.filter(player=request.user).order_by("site", "name")
    context |= {"limit": SIZE_LIMIT, "longest_paste": LONGEST_PASTE, "names": names, **_uploads(request)}
    return render(request, "review/import.html", context, status=status)


def _uploads(request: PlayerRequest) -> dict[str, Any]:
    """Those that wait for an answer come first."""
    uploads = Upload.objects.filter(player=request.user).order_by(IsNull(F("question"), True).asc(), "-pk")
    page = Paginator(uploads, _UPLOADS_SHOWN).get_page(request.GET.get("page"))
    return {"uploads": page, "page": page}


def _has_room(request: PlayerRequest, size: int) -> bool:
    """Files stay on the disk while they wait to be read, or for an answer."""
    kept = Upload.objects.filter(Q(done=False) | Q(question__isnull=False), player=request.user)
    waiting: int = kept.aggregate(size=Sum("size", default=0))["size"]
    return not waiting or waiting + size <= SIZE_LIMIT


def _receive(request: PlayerRequest) -> list[str]:
    """Start on the request's files. Returns why any were refused."""
    if not (files := request.FILES.getlist("files")):
        return ["Choose at least one file."]
    if not _has_room(request, sum(file.size or 0 for file in files)):
        return ["Your earlier files must finish, or be answered, before you send this much more."]
    errors = []
    for file in files:
        try:
            assert file.file
            accept(request.user, file.file, file.name or "", request.POST.get("screen_name", ""))
        except InputError as error:
            errors.append(f"{error}.")
    for _ in files:
        import_some(_PATIENCE / len(files), request.user)
    wake()
    return errors


@require_POST
@with_player
def paste(request: PlayerRequest) -> HttpResponse:
    """One hand leads to its graded replay. Several are imported as a file would be."""
    text, name = request.POST.get("text", ""), request.POST.get("screen_name", "")
    data = text.encode(errors="replace")

    def refuse_paste(cause: str, choices: tuple[str, ...] = ()) -> HttpResponse:
        return _page(request, 200 if choices else 400, pasted=text, paste_error=cause, choices=choices)

    if len(text) > LONGEST_PASTE or not _has_room(request, len(data)):
        return refuse_paste("That is too much to paste: import it as a file.")
    items = list(islice(read_stream(io.BytesIO(data), _PASTED, any_table=True), 2)) if text.strip() else []
    if not items:
        return refuse_paste("Paste a hand's whole history, from its first line to its summary.")
    record, alone = items[0], len(items) == 1
    if alone and isinstance(record, Skipped):
        return refuse_paste(f"That hand cannot be read: {record.reason}.")
    if (
        alone
        and isinstance(record, HandRecord)
        and Sides(Upload(player=request.user, screen_name=name)).place(record) == NOBODY
    ):
        if has_owner(record):
            return refuse_paste("You are not one of the two players who saw the flop in this hand.")
        return refuse_paste("This hand does not say who you are. Which player?", record.names)

    upload = accept(request.user, io.BytesIO(data), _PASTED, name)
    if alone and isinstance(record, HandRecord):
        upload_is_done = wait_for(upload, _PASTE_PATIENCE)
        stored = stored_already(request.user.pk, {record.fingerprint: record}).get(record.fingerprint)
        if upload_is_done and stored:
            return _grade_and_show(request, Entry.objects.get(pk=stored.pk))
    import_some(_PATIENCE, request.user)
    wake()
    return _show_uploads()


def _grade_and_show(request: PlayerRequest, entry: Entry) -> HttpResponse:
    itself = Entry.objects.filter(pk=entry.pk)
    if gradable(itself).exists():
        if request_grades(request.user, itself):
            prefer(entry)
        else:
            report_request(request, 0)
    return redirect("review:hand", entry.pk)


@require_safe
@with_player
def status(request: PlayerRequest) -> HttpResponse:
    wake()
    return render(request, "review/uploads.html", _uploads(request))


@require_POST
def say_who(request: PlayerRequest, pk: int) -> HttpResponse:
    upload = owned_or_404(request, Upload, pk=pk)
    name = NONE_OF_THEM if "none" in request.POST else request.POST.get("name", "").strip()
    if not name and "none" not in request.POST:
        messages.error(request, "Choose a name, or type yours.")
        return redirect("review:import")
    if upload.question:
        answer(upload, name)
        import_some(_PATIENCE, request.user)
        wake()
    return _show_uploads()


@require_POST
def forget(request: PlayerRequest, pk: int) -> HttpResponse:
    owned_or_404(request, ScreenName, pk=pk).delete()
    return redirect("review:import")


@require_POST
def remove(request: PlayerRequest, pk: int) -> HttpResponse:
    upload = owned_or_404(request, Upload, pk=pk)
    deleted, kept = remove_upload(upload)
    staying = f" {kept:,} that another file also holds {'stay' if kept > 1 else 'stays'}." if kept else ""
    messages.success(request, f"Removed {upload.name} and {deleted:,} hand{'s' * (deleted != 1)}.{staying}")
    return redirect("review:import")
