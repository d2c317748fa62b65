import re
import zipfile

from playwright.sync_api import expect

from engine.histories.pokerstars_writer import write_hand
from tests.engine.histories.samples import CASH, changed, random_record, read
from tests.play.browser import button, play_hand, play_instantly

ODD_NAME = "<img src=x onerror=alert(1)>"
# The button raises a quarter of its stack with the worst hand, and then calls an all-in.
TWO_MISTAKES = """
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
players = ["Other", "Hero"]
actions = [
    "d dh p1 AsAd", "d dh p2 7h2c", "p2 cbr 50", "p1 cbr 200", "p2 cc",
    "p1 sm AsAd", "p2 sm 7h2c", "d db KsQd9c", "d db 4h", "d db 3s",
]
"""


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
    page.keyboard.press("Home")
    expect(step).to_contain_text("Valued by the solver")
    button(page, "Forward").click()
    expect(step).to_contain_text("(chosen)")
    page.keyboard.press("Space")
    expect(step).to_contain_text(re.compile("wins the pot|Split pot"))

    page.get_by_label("Note").fill("not saved by hand")
    button(page, "Create share link").click()
    expect(page.get_by_label("Note")).to_have_value("not saved by hand")
    expect(page.get_by_label("Share link")).to_be_in_viewport(ratio=1)
    link, visitor = page.get_by_label("Share link").input_value(), new_page(phone=True)
    visitor.goto(link)
    button(visitor, "End").click()
    expect(visitor.get_by_role("region", name="This step")).to_have_text(re.compile("wins the pot|Split pot"))
    button(page, "Revoke link").click()
    page.get_by_text("The link no longer works.").wait_for()
    assert visitor.goto(link).status == 404
    page.reload()
    expect(page.get_by_label("Note")).to_have_value("not saved by hand")


def test_the_replayer_opens_at_the_costliest_decision_and_m_finds_each_mistake(page):
    page.goto("/hands/import/")
    page.get_by_label("Paste a hand").fill(TWO_MISTAKES)
    button(page, "Replay and grade").click()
    button(page, "Hero").click()
    step, position = page.get_by_role("region", name="This step"), page.get_by_label("Step", exact=True)
    expect(position).to_have_value("2")
    expect(step).to_contain_text("EV loss")
    for frame in ("0", "2"):
        page.keyboard.press("m")
        expect(position).to_have_value(frame)
    button(page, "Start").click()
    button(page, "Forward").click()
    page.keyboard.press("Space")
    expect(step).to_contain_text("wins the pot")


def test_imported_hands_can_be_filtered_starred_noted_and_exported(page):
    text = changed(CASH, "river_rat", ODD_NAME)
    import_text(page, text + "\nPokerStars Hand #1:  Hold'em No Limit ($1/$2)\n")
    expect(page.get_by_text("cut off: only the header is there")).to_be_visible()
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
    button(page, "Star hand").click()
    expect(button(page, "Star hand")).to_have_attribute("aria-pressed", "false")
    page.go_back()
    expect(page.locator("tbody tr")).to_contain_text("a cooler")
    expect(button(page, "Star hand")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("link", name="Remove the filter Cards").click()
    expect(page.locator("tbody tr")).to_have_count(2)

    page.wait_for_load_state()
    page.context.set_offline(True)
    button(page, "Star hand").first.click()
    expect(page.get_by_role("alert")).to_contain_text("The star was not saved")
    assert page.locator("main img").count() == 0


def test_a_folder_is_one_import_however_many_files_it_holds(page, tmp_path):
    folder = tmp_path / "Poker Hände"
    deep = folder / ("é" * 60)
    deep.mkdir(parents=True)
    for seed in range(105):
        (deep / f"{seed}.txt").write_text(write_hand(random_record(seed)))
    (folder / "notes.txt").write_text("not a hand")
    with zipfile.ZipFile(folder / "old.zip", "w") as archive:
        archive.writestr("cash.txt", CASH)
    page.goto("/hands/import/")
    browser = page.context.new_cdp_session(page)
    for event in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        browser.send("Input.dispatchDragEvent", {"type": event, "x": 900, "y": 300, "data": data})
    expect(page.get_by_role("region", name=folder.name)).to_contain_text("105 hands added")
    expect(page.get_by_role("region", name=folder.name)).to_contain_text("notes.txt, line 1")
    expect(page.get_by_role("region", name="old.zip")).to_contain_text("2 hands added")

    page.wait_for_load_state()  # the text is there before the script that the button needs
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)
    expect(page.get_by_text("105 already here")).to_be_visible()


def test_the_pages_fit_a_phone(new_page):
    page = new_page(phone=True)
    import_text(page, CASH)
    page.get_by_role("link", name="2 hands added").click()
    hand = page.locator("tbody a").first.get_attribute("href")
    others = ("?star=no", "results/", "opponents/", "ranges/", "ranges/limp/", "import/", "data/")
    for address in (hand, *(f"/hands/{other}" for other in others)):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, address
