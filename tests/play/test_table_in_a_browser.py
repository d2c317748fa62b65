import json
import re

import pytest
from playwright.sync_api import expect

from engine.cards.deck import format_card
from play import fairness
from tests.play.browser import button, play_hand, play_instantly

pytestmark = pytest.mark.usefixtures("ungraded")


def cards(page, where):
    return page.locator(f"{where} .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def rewrite_states(page, change):
    """Let the test alter each state on its way to the page, as a dishonest server would."""

    def relay(socket):
        def forward(text):
            frame = json.loads(text)
            if frame.get("hand"):
                change(frame["hand"])
            socket.send(json.dumps(frame))

        socket.connect_to_server().on_message(forward)

    page.route_web_socket("**/ws/table/", relay)


def test_a_visitor_plays_whole_hands_through_a_reload_and_verifies_each_shuffle(page):
    play_instantly(page, search=True)
    button(page, "Call").click()
    button(page, "Check|Call").wait_for()
    expect(page.get_by_role("region", name="Bluffr's mix")).to_contain_text("Its whole range")
    before = cards(page, ".near"), cards(page, ".board"), page.locator("#log").inner_text()
    assert cards(page, ".far") == [None, None]

    page.reload()
    button(page, "Check|Call").wait_for()
    assert (cards(page, ".near"), cards(page, ".board"), page.locator("#log").inner_text()) == before

    for count in ("1 hand", "2 hands"):
        play_hand(page)
        expect(page.locator("#totals")).to_contain_text(count)
        expect(page.get_by_text("Shuffle verified")).to_be_visible()
        expect(page.get_by_role("region", name="Bluffr's mix")).to_contain_text("Bluffr's cards")
        assert None not in cards(page, ".far")
        button(page, "Next hand").click()


@pytest.mark.parametrize("lie", ["seed", "card"])
def test_the_page_catches_a_dishonest_deal(page, lie):
    def cheat(hand):
        if hand["scene"]["result"] and lie == "seed":
            hand["proof"] |= {"server_seed": "00" * 32, "commitment": fairness.commitment("00" * 32)}
        elif hand["scene"]["result"]:
            hand["scene"]["seats"][0]["cards"].reverse()

    rewrite_states(page, cheat)
    page.goto("/")
    button(page, "Fold").click()
    expect(page.get_by_text("Shuffle NOT verified")).to_contain_text("hash" if lie == "seed" else "cards")


def test_the_browser_shuffles_as_the_server_does(page):
    page.goto("/settings/")
    seeds = [[f"{n:064x}", f"{n * n:064x}"] for n in range(100)]
    script = """async seeds => {
        const { shuffle } = await import("/static/js/table/fairness.js");
        return seeds.map((pair) => shuffle(...pair));
    }"""
    assert page.evaluate(script, seeds) == [list(map(format_card, fairness.shuffle(*pair))) for pair in seeds]


def test_sizes_show_their_amounts_and_a_bad_amount_is_explained(page):
    turn = {"toCall": 300, "minTo": 600, "maxTo": 9750, "highestBet": 300, "potAfterCall": 1100}
    rewrite_states(page, lambda hand: hand["scene"].update(turn=turn, board=["2c", "7d", "Kh"]))
    page.goto("/")
    expect(button(page, "½ pot")).to_have_text("½ pot 8.5")
    button(page, "Pot").click()
    expect(button(page, "Raise")).to_have_text("Raise to 14")
    for typed, shown in (
        ("7,25", "7.25"),
        ("5", "The least is 6"),
        ("98", "The most is 97.5"),
        ("x", "such as 2.5"),
    ):
        page.get_by_label("Amount in big blinds").fill(typed)
        expect(page.get_by_role("button", name=re.compile("^Raise"))).to_contain_text(shown)
    assert button(page, "Raise").count() == 0


def test_a_click_aimed_at_check_never_becomes_a_call(page):
    to_call = [0]
    rewrite_states(
        page, lambda hand: hand["scene"]["turn"] and hand["scene"]["turn"].update(toCall=to_call[0])
    )
    page.goto("/")
    place = button(page, "Check").bounding_box()
    to_call[0] = 9950
    page.get_by_label("Four-colour deck").check()
    call = button(page, "Call").bounding_box()
    assert call["x"] >= place["x"] + place["width"]
    page.mouse.click(place["x"] + 20, place["y"] + 20)
    page.locator(".action-bar").press("k")
    page.locator(".action-bar").press("f")
    expect(page.locator("#log")).to_contain_text("You fold")
    expect(page.locator("#totals")).to_contain_text("−0.5 bb")


def test_a_hand_can_be_played_by_keyboard_and_is_announced(page):
    play_instantly(page)
    button(page, "Raise").wait_for()
    expect(page.locator("[aria-live]")).to_contain_text("Your turn, 0.5 to call")
    page.keyboard.press("a")
    page.keyboard.type("100")
    page.keyboard.press("Enter")
    expect(page.locator("[aria-live]")).to_contain_text("You raise to 100, all-in")
    button(page, "Next hand").wait_for()
    page.keyboard.press("n")
    expect(page.locator("#log")).to_contain_text("You post 1")


def test_the_second_half_of_a_double_click_does_not_land_on_the_next_button(page):
    page.goto("/")
    button(page, "Fold").wait_for()
    double_click = """async () => {
        const click = (kind, detail) => {
            const event = new MouseEvent("click", { detail });
            Object.defineProperty(event, "timeStamp", { value: detail });
            document.querySelector(`button.${kind}`).dispatchEvent(event);
        };
        click("fold", 1);
        while (document.querySelector("button.next").hidden) await new Promise(requestAnimationFrame);
        click("next", 2);
        return document.querySelector("button.next").disabled;
    }"""
    assert page.evaluate(double_click) is False


def test_the_open_book_shows_the_cards_and_marks_the_hand(page):
    page.goto("/")
    page.get_by_label("Open book").check()
    expect(page.locator(".far .card.back")).to_have_count(0)
    page.get_by_label("Open book").uncheck()
    expect(page.locator(".far .card.back")).to_have_count(2)
    expect(page.get_by_text("Assisted hand")).to_be_visible()


def test_on_a_phone_the_table_and_its_buttons_fit_the_screen(new_page):
    page = new_page(phone=True)
    page.goto("/")
    box = button(page, "Raise").bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]
    assert box["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    names = page.get_by_role(
        "button", name=re.compile("^(Fold|Check|Call|Bet|Raise|Next)", re.I)
    ).all_inner_texts()
    assert [name.split()[0] for name in names] == ["Fold", "Limp", "Raise"]


def test_a_killed_server_resumes_the_hand_on_the_same_page(page, server):
    play_instantly(page)
    button(page, "Call").click()
    expect(page.locator("#log")).to_contain_text("You call")
    hole = cards(page, ".near")
    server.kill()
    try:
        expect(page.get_by_role("alert")).to_contain_text("connection is lost")
    finally:
        server.start()
    play_hand(page)
    assert cards(page, ".near") == hole
    expect(page.locator("#totals")).to_contain_text("in 1 hand")
    expect(page.get_by_text("Shuffle verified")).to_be_visible()


def test_the_api_pages_work_without_leaving_the_site(page, server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_text("One decision").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"confidence"')
    assert all(url.startswith((server.url, "data:")) for url in requested)


def test_the_dials_preview_their_effect_and_are_saved(page):
    page.goto("/settings/")
    figures = page.locator("#preview tr", has_text="Bet").locator("td")
    expect(figures).to_have_count(2)
    plain = figures.first.inner_text()
    expect(figures.last).to_have_text(plain)
    page.get_by_role("slider", name="Aggression").fill("1")
    expect(figures.last).not_to_have_text(plain)
    assert int(figures.last.inner_text().rstrip("%")) > int(plain.rstrip("%"))
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(page.get_by_role("slider", name="Aggression")).to_have_value("1")


def test_moving_looseness_previews_a_spot_with_a_bet_to_call(page):
    page.goto("/settings/")
    page.get_by_role("slider", name="Looseness").fill("1")
    plain, loose = (page.locator("#preview tr", has_text="Fold").locator("td").nth(n) for n in range(2))
    expect(loose).not_to_have_text(plain.inner_text())
    assert int(loose.inner_text().rstrip("%")) < int(plain.inner_text().rstrip("%"))


def test_the_read_grows_and_can_be_reset_or_switched_off(page):
    rewrite_states(
        page, lambda hand: hand["scene"]["result"] or hand.update(outdated_adjustments=["It bends."])
    )
    page.goto("/")
    read = page.get_by_role("region", name="Bluffr's read")
    expect(read).to_contain_text(re.compile("Still watching.*Until this hand ends.*It bends"))
    expect(read).not_to_contain_text("adjusting nothing")
    button(page, "Fold").click()
    expect(read.get_by_role("row", name="Folds preflop")).to_be_visible()
    expect(read).to_contain_text("1 hand seen")
    button(page, "Reset the read").click()
    button(page, "Cancel").click()
    page.reload()
    expect(read).to_contain_text("1 hand seen")
    button(page, "Reset the read").click()
    button(page, "Forget my habits").click()
    expect(read).to_contain_text("0 hands seen")
    read.get_by_label("Learn my habits").uncheck()
    expect(read).to_contain_text("Reads are off")


def test_a_personality_is_chosen_at_the_table_and_leaving_folds(page):
    page.goto("/")
    button(page, "Fold").click()
    page.get_by_label("Pace").select_option("instant")
    page.get_by_label("Opponent").select_option("calling-station")
    expect(page.locator("#opponent-note")).to_contain_text("calling station")
    button(page, "Next hand").click()
    expect(page.locator(".far .name")).to_have_text("Calling Carl")
    play_hand(page)
    expect(page.get_by_role("region", name="Bluffr's mix")).to_contain_text("By rule")
    expect(page.get_by_role("heading", name="Calling Carl's mix")).to_be_visible()
    button(page, "Next hand").click()
    button(page, "Fold").wait_for()
    button(page, "Leave the table").click()
    button(page, "Give up the hand").click()
    page.wait_for_url("**/train/recap/*")
    page.goto("/")
    expect(page.locator("#log")).to_contain_text("You fold")


def test_no_action_is_offered_before_the_table_has_answered(page):
    page.route_web_socket("**/ws/table/", lambda socket: None)
    page.goto("/")
    expect(page.get_by_role("group", name="Your actions")).to_be_visible()
    assert page.get_by_role("button", name=re.compile("^(Fold|Check|Call|Bet|Raise|Next)")).count() == 0
