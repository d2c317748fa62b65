"""Downloading everything, and deleting the account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from play.accounts.access import PlayerRequest, with_player
from play.review.downloads import attachment, everything
from play.review.models import Entry
from play.review.removal import delete_account
from play.web.limits import HOUR, seconds_to_wait
from play.web.refusals import too_many

_GUEST_WORD = "delete"


@require_http_methods(["GET", "HEAD", "POST"])
@with_player
def your_data(request: PlayerRequest) -> HttpResponse:
    player, error = request.user, ""
    if request.method == "POST" and player.is_only_administrator:
        error = "You are the only administrator. Appoint another before you delete this account."
    elif request.method == "POST":
        if wait := seconds_to_wait(f"delete:{player.pk}", settings.LIMITS.login_attempts, HOUR):
            return too_many(request, "Too many wrong answers.", wait)
        answer = request.POST.get("confirmation", "")
        if answer.strip().lower() == _GUEST_WORD if player.is_guest else player.check_password(answer):
            logout(request)
            delete_account(player)
            messages.success(request, "Your account and all of its hands have been deleted.")
            return redirect(settings.LOGOUT_REDIRECT_URL)
        error = f"Type “{_GUEST_WORD}” to confirm." if player.is_guest else "That is not your password."
    context = {"error": error, "word": _GUEST_WORD, "hands": Entry.objects.filter(player=player).count()}
    return render(request, "review/data.html", context, status=400 if error else 200)


@require_safe
@with_player
def download(request: PlayerRequest) -> HttpResponseBase:
    return attachment(everything(request.user), "bluffr-data.zip", "application/zip")
