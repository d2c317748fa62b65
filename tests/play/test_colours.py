import re

from engine.folders import shipped_folder


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [value / 255 for value in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_white_text_can_be_read_on_every_fill_of_a_bar_or_a_grid():
    tokens = (shipped_folder("static") / "css/tokens.css").read_text()
    fills = dict(re.findall(r"--(fold|call|held|bet-\d): #(\w{6})", tokens))
    assert len(fills) == 9
    assert [name for name, fill in fills.items() if 1.05 / (luminance(fill) + 0.05) < 4.5] == []
