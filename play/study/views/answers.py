"""What the study page's routes share: reading a line, and saying no in JSON."""

import re

from django.forms import BaseForm
from django.http import HttpRequest, JsonResponse

from engine.game.tree import Line

_LONGEST_LINE = 20  # actions on one street


def wanted_line(request: HttpRequest) -> Line:
    return tuple(map(int, re.findall(r"-?[0-9]{1,9}", request.GET.get("at", ""))[:_LONGEST_LINE]))


def field_errors(form: BaseForm) -> JsonResponse:
    return JsonResponse(
        {"fields": {name: " ".join(map(str, errors)) for name, errors in form.errors.items()}}, status=422
    )


def problem(status: int, cause: str) -> JsonResponse:
    return JsonResponse({"error": cause}, status=status)
