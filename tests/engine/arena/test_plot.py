from xml.etree import ElementTree

import numpy as np
import pytest

from engine.arena.plot import plot_winnings


def heights(svg, shape):
    points = ElementTree.fromstring(svg).find(f"{{*}}{shape}").get("points")
    return np.array([float(point.split(",")[1]) for point in points.split()])


def test_a_winner_climbs_inside_a_band_that_widens():
    svg = plot_winnings(np.random.default_rng(0).normal(100, 1000, (5000, 2)), "a against b", batched=False)
    curve, (top, bottom) = heights(svg, "polyline"), np.split(heights(svg, "polygon"), 2)
    assert curve[-1] < curve[0]
    assert (top <= curve).all()
    assert (bottom[0] - top[-1]) == pytest.approx(2 * (bottom[::-1] - top)[len(top) // 4], rel=0.1)


@pytest.mark.parametrize("deals", [0, 1, 2])
def test_a_tiny_match_plots_and_names_stay_text(deals):
    svg = plot_winnings(np.zeros((deals, 2)), "<b>&", batched=True)
    assert ElementTree.fromstring(svg).find("{*}title").text == "<b>&"
