import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from engine.cards.holdings import STARTING_HAND
from tests.play.study.spots import POLARISED, TURN


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).last.click()


def cell(scope, name):
    return scope.get_by_role("gridcell", name=re.compile(f"^{name}"))


def test_set_up_a_spot_solve_it_and_read_it(page):
    page.goto("/study/#" + urlencode(POLARISED | {"board": "Ks 9s 5d 2c Ks", "ip_range": "QQ, banana"}))
    in_position = page.get_by_label("In position", exact=True)
    expect(in_position).to_have_accessible_description(re.compile("Cannot read 'banana'"))
    press(page, "Clear")
    press(page, "Solve")
    expect(in_position).to_have_accessible_description(re.compile("This range is empty"))
    expect(page.get_by_label("Board", exact=True)).to_have_accessible_description(
        "The card Ks appears twice."
    )

    page.get_by_label("Board", exact=True).fill("Ks 9s 5d 2c")
    press(page, "2 of hearts")
    cell(page.get_by_role("grid", name="In position hands"), "QQ").click()
    expect(in_position).to_have_value("QQ")
    press(page, "Solve")
    press(page, "Simplified")
    expect(page.get_by_role("button", name=re.compile("^OOP "))).to_have_count(2)
    expect(
        page.get_by_role("img", name=re.compile(r"all-in loses 0.0\d% kept; 50% loses 3.\d\d%"))
    ).to_be_visible()

    kings = cell(page.get_by_role("grid", name="Hands at this point"), "KK")
    kings.hover()
    expect(page.get_by_role("region", name="Combinations").get_by_role("rowheader")).to_have_count(3)
    press(page, "Equity")
    expect(kings).to_have_text("KK100")
    press(page, "EV")
    expect(kings).to_have_text(re.compile(r"KK1[45]\.\d"))
    press(page, "OOP All-in")
    expect(page.get_by_role("heading", name="IP to act", exact=True)).to_be_visible()

    bookmark = page.url
    page.context.clear_cookies()
    page.goto("about:blank")
    page.goto(bookmark)
    expect(page.get_by_role("button", name="Simplified", pressed=True)).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("^OOP All-in"), pressed=True)).to_be_visible()


def test_on_a_phone_walk_on_to_the_river_tap_a_hand_and_go_back(new_page):
    page = new_page(phone=True)
    page.goto("/study/#" + urlencode(TURN | {"at": "0,0"}))
    next_card = page.get_by_role("group", name="Next card")
    expect(next_card.get_by_role("button", name="king of spades")).to_be_disabled()
    next_card.get_by_role("button", name="6 of hearts").tap()
    expect(page.get_by_role("heading", name="OOP to act")).to_be_visible()
    page.get_by_role("button", name="IP", exact=True).tap()
    cell(page.get_by_role("grid", name="Hands at this point"), "QQ").tap()
    expect(page.get_by_role("region", name="Combinations").get_by_role("rowheader")).to_have_count(6)
    assert "Ks+9s+5d+2c+6h" in page.url
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    press(page, "Back to")
    expect(next_card).to_be_visible()


def open_half_solved(page, at):
    """Show the full strategy of a solve that seems to be going on. Calling the result lets it end."""
    is_held, accuracy = True, page.locator("#accuracy")

    def report(route):
        job = route.fetch().json()
        if is_held:
            job["results"].pop("simplified", None)
            job["state"] = "running"
        route.fulfill(json=job)

    def finish():
        nonlocal is_held
        accuracy.evaluate("note => note.textContent = 'Not redrawn yet'")
        is_held = False
        expect(accuracy).to_contain_text("from equilibrium")

    page.route(re.compile(r"/solves/(\d+/)?(\?|$)"), report)
    page.goto("/study/#" + urlencode(TURN | {"at": at}))
    expect(accuracy).to_contain_text("from equilibrium")
    return finish


def test_a_card_is_dealt_though_the_solve_ends_while_the_server_answers(new_page):
    page, unanswered = new_page(phone=True), []
    finish_solving = open_half_solved(page, at="0,0")
    page.route("**/next/*", lambda route: unanswered.append(route))
    card = page.get_by_role("group", name="Next card").get_by_role("button", name="6 of hearts")
    card.tap()
    finish_solving()
    unanswered[0].continue_()
    expect(page).to_have_url(re.compile(r"Ks\+9s\+5d\+2c\+6h"))
    page.unroute_all(behavior="ignoreErrors")


def test_the_end_of_a_solve_neither_moves_nor_replaces_the_button_being_pressed(page):
    finish_solving = open_half_solved(page, at="")
    check = page.get_by_role("button", name=re.compile("^OOP Check"))
    check.hover()
    page.mouse.down()
    place = check.bounding_box()
    finish_solving()
    assert check.bounding_box() == place
    page.mouse.up()
    expect(page.get_by_role("heading", name="IP to act", exact=True)).to_be_visible()


def test_a_chart_takes_a_typed_size_and_shows_each_hands_value(page):
    page.goto("/study/preflop/#depth=25&ante=0.1&sizes=push-fold")
    expect(page.get_by_role("button", name="Button Limp")).to_have_count(0)
    page.get_by_label("Or raise to").fill("1.5")
    press(page, "Solve")
    expect(page.get_by_role("alert")).to_have_text("Raise to between 2 and 24.9 big blinds.")
    page.get_by_label("Or raise to").fill("3.3")
    press(page, "Solve")
    expect(page.get_by_role("heading", name="Big blind to act")).to_be_visible()
    page.get_by_role("gridcell", name="32o, fold 100%, EV 0.00").click()
    expect(page.get_by_role("region", name="Combinations")).to_contain_text("Call0%-0.")


def test_from_the_charts_to_a_flop_with_progress_and_cancel(page):
    page.goto("/study/preflop/")
    press(page, "40$")
    page.get_by_role("button", name="Button All-in 40").wait_for()
    press(page, "Button Raise 2.5 ")
    press(page, "Big blind Call")
    page.get_by_role("link", name="Take these ranges to the flop").click()
    expect(page.get_by_label("Stack behind")).to_have_value("37.5")
    page.get_by_label("Accuracy").select_option("0.05")
    press(page, "Solve")
    expect(page.get_by_role("region", name="Progress")).to_contain_text("iterations")
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")

    cells = page.evaluate("import('/static/study/holdings.js').then(({ CELLS }) => CELLS)")
    assert sorted((holding, place) for place, held in enumerate(cells) for holding in held) == list(
        enumerate(STARTING_HAND.tolist())
    )
