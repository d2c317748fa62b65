"""Ways in which a table might trick its player: by its keys, its link, its other tabs and a small screen."""

import json
import re

from playwright.sync_api import expect

from tests.play.browser import button

PASSWORD = "correct horse 7"


class Link:
    """Stands between the page and its socket. While `dead`, it loses everything and says nothing."""

    def __init__(self, page):
        self.dead, self.sent = False, []
        page.route_web_socket("**/ws/table/", self.relay)

    def relay(self, socket):
        def upward(text):
            self.sent.append(json.loads(text))
            if not self.dead:
                server.send(text)

        server = socket.connect_to_server()
        server.on_message(lambda text: self.dead or socket.send(text))
        socket.on_message(upward)


def fill_sign_up(page, name):
    page.goto("/accounts/sign-up/")
    page.get_by_label("Username").fill(name)
    for box in page.get_by_label("Password").all():
        box.fill(PASSWORD)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] - 1 and other[start] < one[start] + one[size] - 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_hotkeys_reach_the_table_whatever_has_the_focus(page):
    link = Link(page)
    page.goto("/")
    amount, book = page.get_by_label("Amount in big blinds"), page.get_by_label("Open book")
    button(page, "Fold").wait_for()
    page.keyboard.press("a")
    expect(amount).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("4")
    expect(button(page, "Raise")).to_have_text("Raise to 4")

    for label in ("Opponent", "Pace", "Open book", "Four-colour deck"):
        for key in ("n", "m", "s", "Space"):
            page.get_by_label(label).press(key)
    page.get_by_label("Pace").press("f")
    button(page, "Next hand").wait_for()
    book.press("Space")
    expect(page.locator("#log")).to_contain_text("You post 1")
    assert [message["type"] for message in link.sent if message["type"] != "ping"] == ["deal", "act", "deal"]

    page.get_by_role("link", name="Table options").focus()
    while not book.evaluate("switched => switched === document.activeElement"):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_text("Assisted hand")).to_be_visible()


def test_a_silent_death_is_noticed_in_ten_seconds_and_nothing_chosen_is_lost(page):
    link = Link(page)
    page.clock.install()
    page.goto("/")
    button(page, "4x").click()
    link.dead = True
    page.clock.run_for(9_999)
    assert "connection is lost" in page.locator("#trouble").inner_text()
    assert button(page, "Raise").count() == 0
    link.dead = False
    page.clock.run_for(20_000)
    expect(button(page, "Raise")).to_have_text("Raise to 4")

    link.dead = True
    button(page, "Raise").click()
    page.get_by_label("Opponent").select_option("nit")
    page.clock.run_for(9_999)
    link.dead = False
    page.clock.run_for(20_000)
    expect(page.locator("#log")).to_contain_text("You raise to 4")
    page.reload()
    expect(page.get_by_label("Opponent")).to_have_value("nit")


def test_settings_and_open_tables_keep_each_others_changes(page):
    settings, practice = page.context.new_page(), page.context.new_page()
    settings.goto("/settings/")
    practice.goto("/practice/")
    page.goto("/")
    page.get_by_label("Stack depth").fill("40")
    page.keyboard.press("Enter")
    page.get_by_label("Learn my habits").uncheck()
    expect(page.get_by_text("Reads are off")).to_be_visible()

    settings.get_by_label("Pace").select_option("slow")
    settings.get_by_label("Hotkeys").uncheck()
    button(settings, "Save").click()
    expect(settings.get_by_label("Stack depth")).to_have_value("40")
    expect(settings.get_by_label("Learn my habits")).not_to_be_checked()
    for table in (page, practice):
        expect(table.locator("body[data-pace=slow][data-hotkeys=off]")).to_be_attached()


def test_an_old_tab_says_who_has_the_browser_now(page):
    link = Link(page)
    page.goto("/")
    button(page, "Fold").wait_for()
    other = page.context.new_page()
    fill_sign_up(other, "old-tab")
    sendings = []
    other.route("**/sign-up/", lambda route: (sendings.append(route.request), route.continue_()))
    other.evaluate("""async () => {
        const form = document.querySelector("main form");
        form.requestSubmit();
        form.addEventListener("submit", (again) => (sessionStorage.stopped = again.defaultPrevented));
        form.requestSubmit();
    }""")
    other.get_by_text("Welcome, old-tab").wait_for()
    assert (len(sendings), other.evaluate("sessionStorage.stopped")) == (1, "true")

    button(other, "Sign out").click()
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    other.get_by_role("link", name="play as a guest").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone else is signed in")
    assert button(page, "Fold|Call|Raise|Leave").count() == 0
    assert [message["type"] for message in link.sent if message["type"] != "ping"] == ["deal"]


def test_on_any_phone_the_buttons_are_on_the_screen_and_nothing_covers_anything(new_page):
    page = new_page(phone=True)
    fill_sign_up(page, "a-player-with-a-very-long-name")
    button(page, "Sign up").click()
    button(page, "Raise").wait_for()
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    parts = page.locator(
        ".top a:visible, .top button, .notice:visible, .seat, .board, .action-bar button:visible"
    )
    for width, height in ((320, 568), (568, 320), (667, 375), (844, 340)):
        page.set_viewport_size({"width": width, "height": height})
        boxes = parts.evaluate_all("""parts => parts.map((part) => {
            const { x, y, width, height } = part.getBoundingClientRect();
            return { x, y, width, height, text: part.innerText, scrolls: Boolean(part.closest("nav")) };
        })""")
        assert any(box["text"].startswith("Welcome") for box in boxes)
        for place, box in enumerate(boxes):
            assert box["y"] + box["height"] <= height, (width, box)
            assert box["scrolls"] or box["x"] + box["width"] <= width, (width, box)
            rivals = [other for other in boxes[:place] if other["scrolls"] == box["scrolls"]]
            assert not any(overlap(box, other) for other in rivals), (width, box)

    page.goto("/settings/")
    for label in ("Aggression", "Hotkeys"):
        page.get_by_label(label).scroll_into_view_if_needed()
        expect(button(page, "Save")).to_be_in_viewport()


def test_before_the_flop_the_table_speaks_poker(new_page):
    page = new_page(phone=True)
    page.goto("/")
    limp = page.get_by_role("button", name=re.compile("^Call.*limp"))
    expect(limp).to_have_text("Limp 0.5")
    expect(page.locator(".presets button")).to_have_text(
        ["2x 2", "2.5x 2.5", "3x 3", "4x 4", "Pot 3", "All-in 100"]
    )
    expect(button(page, "Raise")).to_have_text("Raise to 2.5")
    words = page.evaluate("""async () => {
        const { decisionCard } = await import("/static/js/mix.js");
        const { inReadingOrder } = await import("/static/js/cards.js");
        const options = [
            { name: "call", action: "call", to: 100, probability: 0.4 },
            { name: "raise 75% pot", action: "raise", to: 250, probability: 0.6 },
        ];
        const card = decisionCard({ street: 0, options, choice: 0, confidence: 0.03, source: "search" });
        return [card.textContent, ...inReadingOrder(["9s", "Tc"])];
    }""")
    assert words == ["PreflopAn even mixSolved liveLimp (chosen)40%Raise to 2.560%", "Tc", "9s"]

    limp.tap()
    page.locator("#mix .cell", has_text="AKs").tap()
    expect(page.locator("#mix .cell-caption")).to_contain_text("AKs: ")
    page.get_by_text("Range grid").tap()
    page.wait_for_function("() => localStorage['bluffr.grid-folded'] === 'true'")
    page.reload()
    expect(page.get_by_text("Range grid")).to_be_visible()
    expect(page.locator("#mix .hand-grid")).to_be_hidden()
