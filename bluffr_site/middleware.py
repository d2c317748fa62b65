"""Our one middleware."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def on_one_thread(get_response: Handler) -> Handler:
    """Being synchronous and innermost, it makes those around it synchronous too.

    Under ASGI each of them would otherwise hop to a thread and back, twice a request.
    """
    return lambda request: get_response(request)
