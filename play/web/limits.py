"""Counting requests against a limit. With Redis, all server processes share the counts."""

import logging
from ipaddress import IPv6Address, ip_address, ip_network
from time import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

MINUTE, HOUR = 60, 3600

logger = logging.getLogger(__name__)


def client_address(request: HttpRequest) -> str:
    """The visitor's address. Only the last forwarded one is believed: our own proxy wrote it."""
    text = request.META.get("REMOTE_ADDR", "")
    if settings.BEHIND_TLS_PROXY:
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ip_address(text)
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return str(address)


def seconds_to_wait(key: str, limit: int, period: int) -> int:
    """Count one use of `key`. The result is 0 for the first `limit` uses in each `period` of seconds."""
    window, elapsed = divmod(int(time()), period)
    counter = f"limit:{key}:{window}"
    try:
        cache.add(counter, 0, timeout=2 * period)
        return 0 if cache.incr(counter) <= limit else period - elapsed
    except Exception as error:
        logger.warning("Limits are not being counted: %s", error)
        return 0
