"""Every route of the site, found by walking its URL patterns."""

import re

from asgiref.sync import async_to_sync
from django.urls import URLResolver, get_resolver


def all_paths(number):
    """Each route's path, with `number` for every parameter."""
    return sorted({_fill(route, number) for route in _routes(get_resolver(), "/")})


def _routes(resolver, prefix):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).strip("^$")
        yield from _routes(entry, route) if isinstance(entry, URLResolver) else [route]


def _fill(route, number):
    return re.sub(r"\(\?P<\w+>[^)]*\)|<[^>]+>", str(number), route)


def body_of(response):
    if not response.streaming:
        return response.content
    if not response.is_async:
        return b"".join(response.streaming_content)

    async def gather():
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(gather)()
