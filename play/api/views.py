"""The HTTP API: `engine.bot.request`, with a rate limit and OpenAPI pages."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Schema, Swagger

from engine.blueprint.file import Blueprint
from engine.bot.request import (
    BlueprintResponse,
    DecideRequest,
    DecideResponse,
    answer_request,
    describe_blueprint,
    parse_request,
    request_view,
)
from engine.errors import InputError
from play.compute.capacity import BusyError, Priority, WorkerLostError, capacity
from play.versions import blueprints
from play.web.limits import MINUTE, client_address, seconds_to_wait

api = NinjaAPI(
    title="Bluffr",
    version="1",
    description="Ask Bluffr what it would do. It remembers nothing between requests. Amounts are big blinds.",
    urls_namespace="api",
    docs=Swagger({"validatorUrl": None, "tryItOutEnabled": True, "syntaxHighlight": False}),
)

# The body is read by the engine's own parser, so that the API and the command line refuse alike.
_REQUEST_BODY = {
    "required": True,
    "content": {"application/json": {"schema": DecideRequest.model_json_schema()}},
}


class Refusal(Schema):
    error: str


class RateLimitError(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


@api.exception_handler(InputError)
def _impossible(request: HttpRequest, error: InputError) -> HttpResponse:
    return JsonResponse({"error": str(error)}, status=422)


@api.exception_handler(blueprints.UnreadableBlueprintError)
def _unavailable(request: HttpRequest, error: InputError) -> HttpResponse:
    return JsonResponse({"error": "the blueprint is not available"}, status=503)


@api.exception_handler(RateLimitError)
def _too_many(request: HttpRequest, error: RateLimitError) -> HttpResponse:
    cause = f"over the rate limit of {settings.LIMITS.api_requests_per_minute:,} requests a minute"
    return JsonResponse({"error": cause}, status=429, headers={"Retry-After": str(error.seconds)})


def _count(request: HttpRequest) -> None:
    if wait := seconds_to_wait(
        f"api:{client_address(request)}", settings.LIMITS.api_requests_per_minute, MINUTE
    ):
        raise RateLimitError(wait)


def _answer(question: DecideRequest, live: Blueprint) -> DecideResponse:
    if question.search:
        request_view(question)  # an impossible request waits for no worker
        with suppress(BusyError, WorkerLostError):
            return capacity.run(Priority.API, answer_request, question, live)
    return answer_request(question.model_copy(update={"search": False}), live)


@api.post(
    "/decide",
    operation_id="decide",
    summary="One decision",
    response={200: DecideResponse, 413: Refusal, 422: Refusal, 429: Refusal},
    openapi_extra={"requestBody": _REQUEST_BODY},
)
def decide(request: HttpRequest) -> HttpResponse:
    """The mix of the player whose turn it is after `actions`, and a choice drawn from it."""
    _count(request)
    answer = _answer(parse_request(request.body), blueprints.live_blueprint())
    return HttpResponse(answer.model_dump_json(), content_type="application/json")


@api.get(
    "/blueprint",
    operation_id="blueprint",
    summary="The live blueprint",
    response={200: BlueprintResponse, 429: Refusal},
)
def blueprint(request: HttpRequest) -> HttpResponse:
    _count(request)
    return HttpResponse(
        describe_blueprint(blueprints.live_blueprint()).model_dump_json(), content_type="application/json"
    )
