"""Counting requests against a limit. With Redis, all server processes share the counts."""

import logging
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from time import time

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItemPerSecond
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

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


@cache
def limiter() -> FixedWindowRateLimiter:
    storage = storage_from_string(
        settings.REDIS_URL or "memory://", socket_connect_timeout=1, socket_timeout=1
    )
    return FixedWindowRateLimiter(storage)


def seconds_to_wait(key: str, limit: int, period: int) -> int:
    """Count one use of `key`. The result is 0 for the first `limit` uses in each `period` of seconds."""
    allowance = RateLimitItemPerSecond(limit, period)
    try:
        if limiter().hit(allowance, key):
            return 0
        return max(ceil(limiter().get_window_stats(allowance, key).reset_time - time()), 1)
    except Exception as error:
        logger.warning("Limits are not being counted: %s", error)
        return 0
