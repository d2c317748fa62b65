"""The sizing benchmark's losses as an SVG bar chart."""

from collections.abc import Mapping

_TITLES = ("Mean loss, % of the pot", "Worst 5%, % of the pot")
_COLOURS = ("#1b7f5c", "#d08a1d", "#7a7f8a")
_LABELS_WIDTH, _PANEL_WIDTH, _LONGEST_BAR = 110, 370, 300
_TOP, _BAR, _GAP = 76, 17, 16


def plot_losses(bars: Mapping[str, Mapping[str, tuple[float, float]]]) -> str:
    """`bars` has the mean and the worst 5% for each band of stack depths and each method."""
    methods = list(next(iter(bars.values())))
    band_height = len(methods) * _BAR + _GAP
    width, height = _LABELS_WIDTH + len(_TITLES) * _PANEL_WIDTH, _TOP + len(bars) * band_height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        'font-family="sans-serif" font-size="13" fill="#222">',
        "<title>What one size at each node loses, by stack-to-pot ratio</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        f'<text x="16" y="{_TOP - 14}" font-weight="bold">Stack/pot</text>',
    ]
    for place, (method, colour) in enumerate(zip(methods, _COLOURS, strict=True)):
        left = _LABELS_WIDTH + 110 * place
        parts.append(f'<rect x="{left}" y="16" width="13" height="13" fill="{colour}"/>')
        parts.append(f'<text x="{left + 19}" y="27">{method}</text>')
    for band, name in enumerate(bars):
        parts.append(f'<text x="16" y="{_TOP + band * band_height + 30}">{name}</text>')
    for panel, title in enumerate(_TITLES):
        left = _LABELS_WIDTH + panel * _PANEL_WIDTH
        largest = max(1e-9, *(losses[panel] for band in bars.values() for losses in band.values()))
        parts.append(f'<text x="{left}" y="{_TOP - 14}" font-weight="bold">{title}</text>')
        for band, by_method in enumerate(bars.values()):
            for place, (losses, colour) in enumerate(zip(by_method.values(), _COLOURS, strict=True)):
                top, length = (
                    _TOP + band * band_height + place * _BAR,
                    _LONGEST_BAR * max(losses[panel], 0) / largest,
                )
                parts.append(
                    f'<rect x="{left}" y="{top}" width="{length:.1f}" height="{_BAR - 2}" fill="{colour}"/>'
                )
                parts.append(f'<text x="{left + length + 6:.1f}" y="{top + 12}">{losses[panel]:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])
