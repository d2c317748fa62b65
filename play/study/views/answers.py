"""What the study page's routes share: reading a line, and saying no in JSON."""

import re
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from django.forms import BaseForm
from django.http import HttpRequest, JsonResponse

from engine.errors import InputError
from engine.game.tree import Line
from play.compute.capacity import BusyError
from play.study.fields import sentence
from play.web.limits import HOUR, seconds_to_wait

Arguments = ParamSpec("Arguments")

_LONGEST_LINE = 20  # actions on one street


def wanted_line(request: HttpRequest) -> Line:
    return tuple(map(int, re.findall(r"-?[0-9]{1,9}", request.GET.get("at", ""))[:_LONGEST_LINE]))


def field_errors(form: BaseForm) -> JsonResponse:
    return JsonResponse(
        {"fields": {name: " ".join(map(str, errors)) for name, errors in form.errors.items()}}, status=422
    )


def problem(status: int, cause: str) -> JsonResponse:
    return JsonResponse({"error": cause}, status=status)


def over_the_limit(request: HttpRequest, things: str, per_hour: int) -> JsonResponse | None:
    """Counts one more, unless that is too many."""
    if wait := seconds_to_wait(f"study:{things}:{request.user.pk}", per_hour, HOUR):
        return problem(429, f"The limit is {per_hour} {things} an hour. Try again in {wait // 60 + 1} min.")
    return None


def refusals_in_json(view: Callable[Arguments, JsonResponse]) -> Callable[Arguments, JsonResponse]:
    @wraps(view)
    def answer(*args: Arguments.args, **kwargs: Arguments.kwargs) -> JsonResponse:
        try:
            return view(*args, **kwargs)
        except InputError as error:
            return problem(422, sentence(error))
        except BusyError:
            return problem(503, "The server is too busy. Try again in a moment.")

    return answer
