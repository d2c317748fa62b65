"""The winnings curve of a match, with its 95% band, as SVG."""

import math
from html import escape

import numpy as np

from engine.arena.statistics import score_deals
from engine.arrays import Doubles

_WIDTH, _HEIGHT = 860, 480
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 820, 70, 420
_POINTS = 200
_FEWEST_BAND_DEALS = 30  # below this a margin is mostly noise, and would set the scale


def plot_winnings(chips: Doubles, title: str, *, batched: bool) -> str:
    """`chips` is [deal, seat]. The band at each point is the margin that the match had up to there."""
    hands, won, spread = [0], [0.0], [0.0]
    for deals in np.unique(np.linspace(0, len(chips), _POINTS + 1).round().astype(int))[1:]:
        score = score_deals(chips[:deals], batched=batched)
        banded = deals >= min(_FEWEST_BAND_DEALS, len(chips))
        hands.append(score.hands)
        won.append(score.bb_per_100 * score.hands / 100)
        spread.append((score.margin or 0) * score.hands / 100 * banded)
    low, high = np.subtract(won, spread), np.add(won, spread)
    bottom, top = min(low.min(), -1), max(high.max(), 1)

    def across(hand: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * hand / max(hands[-1], 1), 1)

    def down(big_blinds: float) -> float:
        return round(float(_TOP + (_BOTTOM - _TOP) * (top - big_blinds) / (top - bottom)), 1)

    def points(values: Doubles) -> list[str]:
        return [f"{across(hand)},{down(value)}" for hand, value in zip(hands, values, strict=True)]

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        f'<text x="20" y="28" font-size="15">{escape(title)}</text>',
        f'<text x="20" y="{_TOP - 18}" fill="#555">Big blinds won, with the 95% band</text>',
        f'<text x="{_RIGHT}" y="{_HEIGHT - 14}" text-anchor="end" fill="#555">Hands</text>',
    ]
    for tick in _ticks(bottom, top):
        parts.append(f'<path d="M{_LEFT} {down(tick)}H{_RIGHT}" stroke="{"#ddd" if tick else "#555"}"/>')
        parts.append(f'<text x="{_LEFT - 8}" y="{down(tick)}" dy="4" text-anchor="end">{tick:,}</text>')
    parts += [
        f'<text x="{across(tick)}" y="{_BOTTOM + 22}" text-anchor="middle">{tick:,}</text>'
        for tick in _ticks(0, max(hands[-1], 1))
    ]
    curve = " ".join(points(np.array(won)))
    parts += [
        f'<polygon points="{" ".join(points(high) + points(low)[::-1])}" fill="#1b7f5c" opacity="0.18"/>',
        f'<polyline points="{curve}" fill="none" stroke="#1b7f5c" stroke-width="2"/>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def _ticks(low: float, high: float) -> range:
    """At most nine round numbers between two bounds."""
    least = max((high - low) / 8, 1)
    power = 10 ** int(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)
