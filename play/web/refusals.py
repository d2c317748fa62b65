"""Pages that say no, and why."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def refuse(request: HttpRequest, status: int, cause: str) -> HttpResponse:
    context = {"title": HTTPStatus(status).phrase, "cause": cause}
    return render(request, "play/refusal.html", context, status=status)


def too_many(request: HttpRequest, cause: str, seconds: int) -> HttpResponse:
    response = refuse(request, 429, f"{cause} Try again in {seconds // 60 + 1} min.")
    response["Retry-After"] = seconds
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(
        request, 403, "That form was out of date or came from another site. Reload it and try again."
    )
