"""Uploading hand histories."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.errors import InputError
from engine.histories.archives import SIZE_LIMIT
from play.access import PlayerRequest, owned_or_404, with_player
from play.models import Player
from play.review.background import wake
from play.review.importing import accept, import_some
from play.review.models import Entry, Upload
from play.review.removal import delete_hands

_UPLOADS_SHOWN = 100
_PATIENCE = 2.0  # seconds of importing before the page answers, so that a small file is simply done


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def import_hands(request: PlayerRequest) -> HttpResponse:
    errors = _receive(request) if request.method == "POST" else []
    if request.method == "POST" and not errors:
        return redirect("review:import")
    context = {"errors": errors, "limit": SIZE_LIMIT, "uploads": _uploads(request.user)}
    return render(request, "review/import.html", context, status=400 if errors else 200)


def _receive(request: PlayerRequest) -> list[str]:
    """Start on the request's files. Returns why any were refused."""
    if not (files := request.FILES.getlist("files")):
        return ["Choose at least one file."]
    waiting = Upload.objects.filter(player=request.user, done=False)
    if (
        waiting
        and sum(upload.size for upload in waiting) + sum(file.size or 0 for file in files) > SIZE_LIMIT
    ):
        return ["Wait for your earlier files to finish before you send this much more."]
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


def _uploads(player: Player) -> list[Upload]:
    return list(Upload.objects.filter(player=player).order_by("-pk")[:_UPLOADS_SHOWN])


@require_safe
@with_player
def status(request: PlayerRequest) -> HttpResponse:
    wake()
    return render(request, "review/uploads.html", {"uploads": _uploads(request.user)})


@require_POST
def remove(request: PlayerRequest, pk: int) -> HttpResponse:
    upload = owned_or_404(request, Upload, pk=pk)
    Upload.objects.filter(pk=upload.pk).update(done=True)
    delete_hands(Entry.objects.filter(upload=upload))
    upload.delete()
    messages.success(request, f"Removed {upload.name} and the hands that it added.")
    return redirect("review:import")
