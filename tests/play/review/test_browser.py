import re

from playwright.sync_api import expect

from tests.engine.histories.samples import CASH, changed, read
from tests.play.browser import button, play_hand, play_instantly

ODD_NAME = "<img src=x onerror=alert(1)>"


def import_text(page, text):
    page.goto("/hands/import/")
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.get_by_label("Hand history files").set_input_files(file)
    button(page, "Import").click()


def test_a_played_hand_is_listed_graded_replayed_and_shared(page, new_page):
    play_instantly(page)
    play_hand(page)
    page.goto("/hands/")
    page.locator("tbody a").click()
    expect(page).to_have_url(re.compile(r"/hands/\d+/$"))
    expect(page.get_by_text("Shuffle verified")).to_be_visible()
    expect(page.get_by_role("img", name="Bluffr's range")).to_be_visible()

    step = page.get_by_role("region", name="This step")
    expect(step).to_contain_text("Valued by roll-outs of the blueprint")
    page.keyboard.press("ArrowRight")
    expect(step).to_contain_text("Confidence")
    page.keyboard.press("Space")
    expect(step).to_contain_text(re.compile("wins the pot|Split pot"))

    button(page, "Create share link").click()
    link, visitor = page.get_by_label("Share link").input_value(), new_page(phone=True)
    visitor.goto(link)
    button(visitor, "End").click()
    expect(visitor.get_by_role("region", name="This step")).to_have_text(re.compile("wins the pot|Split pot"))
    button(page, "Revoke link").click()
    page.get_by_text("The link no longer works.").wait_for()
    assert visitor.goto(link).status == 404


def test_imported_hands_can_be_filtered_starred_noted_and_exported(page):
    text = changed(CASH, "river_rat", ODD_NAME)
    import_text(page, text + "\nPokerStars Hand #1:  Hold'em No Limit ($1/$2)\n")
    expect(page.get_by_text("cut off: the hand has no summary")).to_be_visible()
    page.get_by_role("link", name="2 hands added").click()
    expect(page.get_by_role("cell", name=ODD_NAME)).to_have_count(2)

    page.get_by_label("Cards").fill("AKo")
    button(page, "Apply").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    button(page, "Star hand").click()
    expect(button(page, "Star hand")).to_have_attribute("aria-pressed", "true")
    with page.expect_download() as started:
        page.get_by_role("link", name="Export PokerStars").click()
    assert read(started.value.path().read_bytes()) == read(text)[:1]

    page.locator("tbody a").click()
    expect(page.get_by_role("heading", name=f"{ODD_NAME} to act")).to_be_visible()
    page.get_by_label("Note").press_sequentially("a cooler")
    button(page, "Save note").click()
    page.get_by_text("Saved").wait_for()
    page.goto("/hands/?star=yes")
    expect(page.locator("tbody tr")).to_contain_text("a cooler")
    assert page.locator("main img").count() == 0


def test_the_pages_fit_a_phone(new_page):
    page = new_page(phone=True)
    import_text(page, CASH)
    page.get_by_role("link", name="2 hands added").click()
    hand = page.locator("tbody a").first.get_attribute("href")
    for address in (hand, "/hands/?star=no", "/hands/results/", "/hands/import/", "/hands/data/"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, address
