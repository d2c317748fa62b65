import re

import pytest
from playwright.sync_api import expect

from tests.play.browser import button, play_instantly
from tests.play.database import execute

pytestmark = pytest.mark.usefixtures("ungraded")


def test_a_match_is_played_to_its_end_through_a_reload_and_reviewed(page, server):
    play_instantly(page)
    button(page, "Call").wait_for()
    cash_log = page.locator("#log").inner_text()
    page.get_by_role("link", name="Matches").click()
    page.get_by_label("Antes").check()
    button(page, "Start the match").click()
    expect(page.locator("#totals")).to_contain_text("Level 1600/1,200, ante 120Up in 8 hands")
    page.reload()
    expect(page.locator("#log")).to_contain_text("Each antes 0.1")

    # On to the last level, where the blinds soon put somebody all-in.
    execute(server, "UPDATE play_sitandgo SET hands_played = 500 WHERE finished_at IS NULL")
    offered = button(page, "Check|Call|Next hand|Review the match")
    while not offered.inner_text().startswith("Review"):
        offered.click()
    expect(page.locator("#match-end")).to_contain_text(re.compile("wins? the match in"))
    expect(page.get_by_text("Shuffle verified")).to_be_visible()
    page.keyboard.press("n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hyper with antes against Bluffr")

    page.get_by_role("link", name="Play another").click()
    expect(page.get_by_role("region", name="Your record")).to_contain_text("of 1")
    button(page, "To the cash table").click()
    button(page, "Call").wait_for()
    assert page.locator("#log").inner_text() == cash_log
