"""What each end of each dial costs, as `python -m benchmarks.dials --write` measured it."""

import json
from pathlib import Path
from typing import TypedDict

COSTS_FILE = Path(__file__).with_name("dial_costs.json")
FORMAT_VERSION = 1


class DialCost(TypedDict):
    dial: str
    setting: int
    opponent: str
    bb_per_100: float  # the change from leaving the dial at 0
    margin: float


def dial_costs() -> list[DialCost]:
    costs: list[DialCost] = json.loads(COSTS_FILE.read_text())["costs"]
    return costs
