import re

from playwright.sync_api import expect

from tests.engine.leaks.players import RIVAL, history
from tests.play.browser import button
from tests.play.review.test_browser import import_text


def test_an_imported_opponent_is_reported_on_studied_and_seated(page, ungraded):
    import_text(page, history(220))
    expect(page.get_by_text("220").first).to_be_visible()
    page.goto("/leaks/")
    page.get_by_role("link", name=RIVAL).click()
    leak = page.get_by_role("region", name="Blind defence")
    expect(leak).to_contain_text("I would raise 100% of buttons")
    expect(leak.get_by_title("72o: raise to 2.5 100%")).to_be_visible()

    leak.get_by_role("link", name="Study with their locks").click()
    expect(page.get_by_text("One player is locked")).to_be_visible()
    expect(page.locator(".cell[title^='72o']")).to_have_attribute("title", re.compile("raise", re.IGNORECASE))
    page.go_back()
    button(page, "Spar with their model").click()
    expect(page.get_by_role("heading", name=f"{RIVAL} (model)'s mix")).to_be_visible()
