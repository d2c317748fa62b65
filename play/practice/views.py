"""The practice pages, and the route that takes finished hands."""

import json
from functools import cache as remember
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from engine.errors import InputError
from engine.game.rules import BIG_BLIND
from engine.opponents.model_file import VERSION, load_network, network_document
from engine.opponents.reggie import REGGIE_DESCRIPTION
from play.accounts.access import PlayerRequest, with_player
from play.compute import queue
from play.models import Player
from play.practice.uploads import BATCH, OPPONENT_NAMES, WrongAccountError, owner_labels, store_upload
from play.practice.yourself import HANDS_NEEDED, OwnClone, make_own_clone, training_hands
from play.web.limits import HOUR, seconds_to_wait
from play.web.refusals import refuse, too_many

CLONES_PER_HOUR = 30
UPLOADED_HANDS_PER_HOUR = 5000

_CLONE_PATIENCE = 30  # seconds


@require_safe
@ensure_csrf_cookie
@with_player
def table(request: PlayerRequest) -> HttpResponse:
    return _seat(request, "reggie", REGGIE_DESCRIPTION, _reggie())


@require_safe
@ensure_csrf_cookie
@with_player
def yourself(request: PlayerRequest) -> HttpResponse:
    hands = training_hands(request.user)
    if len(hands) < HANDS_NEEDED:
        counts = {"found": len(hands), "needed": HANDS_NEEDED, "missing": HANDS_NEEDED - len(hands)}
        return render(request, "practice/too_few_hands.html", counts)

    arguments = request.user.pk, f"{VERSION}:{len(hands)}:{max(hand.pk for hand in hands)}"
    ticket = queue.find(make_own_clone, *arguments)
    if not ticket or ticket.state == "failed":
        if wait := seconds_to_wait(f"clones:{request.user.pk}", CLONES_PER_HOUR, HOUR):
            return too_many(request, f"A player can be cloned {CLONES_PER_HOUR} times an hour.", wait)
        make_own_clone.enqueue(*arguments)
    ticket = queue.wait_for(make_own_clone, *arguments, seconds=_CLONE_PATIENCE)
    if not ticket or not ticket.result:
        return refuse(request, 503, "The server is too busy to train your clone. Try again in a moment.")
    clone = OwnClone(*ticket.result)
    return _seat(request, "yourself", clone.description, clone.model)


@require_POST
def upload(request: HttpRequest) -> JsonResponse:
    """Answer for each hand in turn. After any other answer the browser keeps the batch and tries again."""
    if not isinstance(player := request.user, Player):
        return _error(401, "You are signed out.")
    try:
        hands = json.loads(request.body)["hands"]
    except (ValueError, TypeError, KeyError, RecursionError):
        hands = None
    if not isinstance(hands, list) or len(hands) > BATCH:
        return _error(422, f'Send JSON of the form {{"hands": [...]}}, with at most {BATCH} hands.')

    results: list[dict[str, object]] = []
    for hand in hands:
        if seconds_to_wait(f"practice:{player.pk}", UPLOADED_HANDS_PER_HOUR, HOUR):
            return _error(429, f"The server takes {UPLOADED_HANDS_PER_HOUR:,} hands an hour from one player.")
        try:
            results.append({"new": store_upload(player, hand)})
        except InputError as error:
            results.append({"error": str(error)})
        except WrongAccountError:
            return _error(409, "This browser is now signed in to another account.")
    return JsonResponse({"results": results})


@remember
def _reggie() -> dict[str, Any]:
    return network_document(load_network())


def _seat(request: PlayerRequest, opponent: str, description: str, model: dict[str, Any]) -> HttpResponse:
    owners = owner_labels(request.user)
    setup = {
        "opponent": opponent,
        "name": OPPONENT_NAMES[opponent],
        "model": model,
        "stack": request.user.depth * BIG_BLIND,
        "owner": owners[0],
        "owners": owners,
        "uploadUrl": reverse("practice:upload"),
        "batch": BATCH,
    }
    return render(request, "practice/table.html", {"setup": setup, "description": description})


def _error(status: int, cause: str) -> JsonResponse:
    return JsonResponse({"error": cause}, status=status)
