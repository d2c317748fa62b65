"""The drill page, and its three requests: deal, answer and go on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from engine.drills.kinds import DEPTHS, POT_TYPES, PUSH_FOLD, PUSH_FOLD_DEPTHS, SEATS, TEXTURES, Topic
from engine.drills.spots import DrillSpot
from engine.errors import InputError
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.compute.capacity import BusyError
from play.train import answering, dealing, lessons, mistakes, onward, showing
from play.train.asking import LENGTHS, MIXED, Ask, is_possible, read_address
from play.train.models import Drill
from play.train.ratings import drill_rating
from play.web.limits import HOUR, MINUTE, seconds_to_wait
from play.web.refusals import refuse

REQUESTS_A_MINUTE = 900  # a page that waits for a solve asks five times a second
SPOTS_AN_HOUR = 300  # each may need a solve of its own


def _sentence(error: InputError) -> str:
    return f"{str(error)[:1].upper()}{str(error)[1:]}."


@require_safe
@ensure_csrf_cookie
@with_player
def drill_page(request: PlayerRequest) -> HttpResponse:
    try:
        ask = read_address(request.user, request.GET)
    except InputError as error:
        return refuse(request, 400, _sentence(error))
    except BusyError:
        return refuse(request, 503, "The server is too busy to set this drill up. Try again in a moment.")
    menus = _menus(ask, request.GET.get("kind", MIXED))
    context = {
        "ask": ask,
        "menus": [(key, label, options, request.GET.get(key, "")) for key, (label, options) in menus.items()],
        "kept": {key: value for key, value in request.GET.items() if key not in menus},
    }
    return render(request, "train/drill.html", context)


def _menus(ask: Ask, kind: str) -> dict[str, tuple[str, dict[str, str]]]:
    """What can be chosen about this drill, leaving out whatever never comes up."""
    if ask.source not in (Drill.Source.KIND, Drill.Source.SPOT) or (ask.spot and ask.spot.given):
        return {}
    menus = {"play": ("Play", LENGTHS)}
    if ask.topics:
        depths = {str(depth): f"{depth} bb" for depth in (PUSH_FOLD_DEPTHS if kind == PUSH_FOLD else DEPTHS)}
        menus["depth"] = "Depth", {"": "Any" if kind == PUSH_FOLD else depths.pop("100")} | depths
        for key, label, values in (
            ("seat", "Seat", SEATS),
            ("pot", "Pot", POT_TYPES),
            ("texture", "Flop", TEXTURES),
        ):
            possible = [value for value in values if is_possible(_narrowed(kind, key, value))]
            if len(possible) > 1:
                names = {value: value.replace("big-", "big ").capitalize() for value in possible}
                menus[key] = label, {"": "Any"} | names
    return menus


def _narrowed(kind: str, key: str, value: Any) -> Topic:
    return Topic(kind)._replace(**{key: value})


def answered_in_json(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    """202 while a solve is awaited. It makes no guest: the page has."""

    @require_POST
    @wraps(view)
    def call(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return JsonResponse({"error": "You are signed out. Reload the page to go on."}, status=403)
        if wait := seconds_to_wait(f"drills:{request.user.pk}", REQUESTS_A_MINUTE, MINUTE):
            return JsonResponse(
                {"error": f"That is too many drills at once. Try again in {wait} s."}, status=429
            )
        try:
            return JsonResponse(view(request, **arguments))
        except (lessons.NotReadyError, BusyError):
            return JsonResponse({}, status=202)
        except InputError as error:
            return JsonResponse({"error": _sentence(error)}, status=400)

    return call


@answered_in_json
def deal(request: PlayerRequest) -> dict[str, Any]:
    ask = read_address(request.user, request.GET)
    if ask.spot and not cache.get(opened := f"drill-spot:{request.user.pk}:{ask.address}"):
        if wait := seconds_to_wait(f"drill-spots:{request.user.pk}", SPOTS_AN_HOUR, HOUR):
            raise InputError(
                f"you can open {SPOTS_AN_HOUR} spots of your own an hour: wait {wait // MINUTE + 1} min"
            )
        cache.set(opened, True, HOUR)
    dealt = dealing.deal(request.user, ask, "first" in request.POST)
    return {"drill": dealt and showing.question(*dealt)}


def _action(request: HttpRequest) -> int:
    try:
        return int(request.POST.get("action", "")[:12])
    except ValueError:
        raise InputError("that is not one of the options") from None


@answered_in_json
def answer(request: PlayerRequest, pk: int) -> dict[str, Any]:
    drill = owned_or_404(request, Drill, pk=pk)
    _, lesson = lessons.lesson_of(drill)
    action, is_first = answering.answer(drill, lesson, _action(request))
    rating = drill_rating(request.user) if is_first and drill.source in Drill.RATED else None
    return showing.feedback(drill, lesson, action) | {
        "counted": is_first,
        "rating": rating and rating._asdict(),
        "returnsIn": mistakes.days_to_return(drill),
    }


@answered_in_json
def go_on(request: PlayerRequest, pk: int) -> dict[str, Any]:
    drill, action = owned_or_404(request, Drill, pk=pk), _action(request)
    if not drill.hidden or not drill.answered_at:
        raise InputError("this drill has no more to play" if drill.answered_at else "answer this drill first")
    if action not in lessons.lesson_of(drill)[1].actions:
        raise InputError("that is not one of the options")
    following = onward.go_on(drill, action)
    if isinstance(following, DrillSpot):
        return {"ending": showing.ending(drill, following)}
    return {"drill": showing.question(*following)}
