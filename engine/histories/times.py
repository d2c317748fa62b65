"""The time of a hand in UTC, from the time zones that poker clients name."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from engine.errors import InputError

EASTERN = ZoneInfo("America/New_York")
UNKNOWN_TIME = datetime(1970, 1, 1, tzinfo=EASTERN)  # what an export gives a hand that has no date
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

# PokerStars writes these all year round, summer time included.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_HOURS_AHEAD = {
    -10: "HT HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST COT PET",
    -4: "EDT AST",
    -3: "ADT ART",
    -2: "BRST",
    0: "UTC GMT Z",
    1: "BST WEST MEZ",
    2: "CEST MESZ SAST",
    3: "EEST TRT",
    4: "MSD MSKS",
    5: "YEKT",
    5.5: "IST",
    6: "YEKST",
    7: "ICT WIB",
    8: "CCT AWST SGT HKT PHT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
ZONES: dict[str, tzinfo] = {name: ZoneInfo(region) for name, region in _REGIONS.items()} | {
    name: timezone(timedelta(hours=hours)) for hours, names in _HOURS_AHEAD.items() for name in names.split()
}


def read_time(parts: Iterable[str | int], zone: str | None = None) -> datetime | None:
    """From the year down to the second. No zone is taken as UTC; an unknown one gives no time at all.

    >>> str(read_time("2024 7 9 14 20 30".split(), "EDT"))
    '2024-07-09 18:20:30+00:00'
    """
    if not (known := ZONES.get(zone or "UTC")):
        return None
    year, month, day, hour, minute, second = map(int, parts)
    try:
        moment = datetime(year, month, day, hour, minute, second, 0, known).astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise InputError(f"there is no such time as {year}/{month}/{day} {hour}:{minute:02}") from error
    return None if year == UNKNOWN_TIME.year and moment == UNKNOWN_TIME else moment


def month_number(name: str) -> int:
    """0 for a month that is not in English."""
    return MONTHS.index(short) + 1 if (short := name[:3].lower()) in MONTHS else 0
