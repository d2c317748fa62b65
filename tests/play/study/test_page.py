import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from engine.cards.holdings import STARTING_HAND
from engine.cards.range_text import parse_range
from tests.play.study.spots import POLARISED, TURN


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}")).last.click()


def cell(scope, name):
    return scope.get_by_role("gridcell", name=re.compile(f"^{name}"))


def test_set_up_a_spot_solve_it_and_read_it(page):
    page.goto("/study/#" + urlencode(POLARISED | {"board": "Ks 9s 5d 2c Ks", "ip_range": "QQ, banana"}))
    in_position = page.get_by_label("In position", exact=True)
    expect(in_position).to_have_accessible_description(re.compile("Cannot read 'banana'"))
    cell(page.get_by_role("grid", name="In position hands"), "AA").click()
    expect(in_position).to_have_accessible_description(re.compile("Correct the text before you paint"))
    expect(in_position).to_have_value("QQ, banana")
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
    page.get_by_role("link", name="Saved").click()
    page.go_back()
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
    press(page, "Full$")
    press(page, "OOP Bet 25%")
    press(page, "Simplified")
    expect(page.get_by_text("has dropped a size of your line")).to_be_visible()
    press(page, "Full$")
    expect(page.get_by_role("button", name=re.compile("^OOP Bet 25%"), pressed=True)).to_be_visible()
    press(page, "Simplified")
    expect(page.get_by_role("button", name=re.compile("^OOP "))).to_have_count(2)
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
    labels = page.locator("[data-part=grid] .cell").first
    assert labels.evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)") >= 10
    bookmark = page.url
    page.goto("about:blank")
    page.goto(bookmark)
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
    expect(page.get_by_role("button", name="Button Fold")).to_be_visible()
    expect(page.get_by_role("button", name="Button Limp")).to_have_count(0)
    page.get_by_label("Or raise to").fill("1.5")
    press(page, "Solve")
    expect(page.get_by_role("alert")).to_have_text("Raise to between 2 and 24.9 big blinds.")
    page.get_by_label("Or raise to").fill("3.3")
    press(page, "Solve")
    expect(page.get_by_role("heading", name="Big blind to act")).to_be_visible()
    page.get_by_role("gridcell", name="32o, fold 100%, EV 0.00").click()
    expect(page.get_by_role("region", name="Combinations")).to_contain_text("Call0%-0.")


def test_from_the_charts_to_a_typed_line_with_progress_and_cancel(page):
    page.goto("/study/preflop/#at=250,0")
    page.get_by_role("link", name="Take these ranges to the flop").click()
    expect(page.get_by_role("group", name="Flop", exact=True)).to_be_visible()
    page.get_by_text("Advanced").click()
    expect(page.get_by_label("Stack behind")).to_have_value("97.5")
    page.get_by_label("Actions before this street").fill("raise 2.5, raise 11, call")
    page.get_by_label("Cards to come").select_option("1")
    page.get_by_label("Board", exact=True).fill("Ks 9s 5d 2c")
    press(page, "Solve")
    expect(page.get_by_role("alert")).to_contain_text("must end just before the turn")
    page.get_by_label("Actions before this street").fill("raise 2.5, raise 11, call, check, check")
    page.get_by_label("Accuracy").select_option("0.05")
    press(page, "Solve")
    expect(page.locator("#spot-summary")).to_contain_text("Pot 22 · 89 behind")
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_have_text("Cancelled. What you see is the quick answer.")

    cells = page.evaluate("import('/static/study/holdings.js').then(({ CELLS }) => CELLS)")
    assert sorted((holding, place) for place, held in enumerate(cells) for holding in held) == list(
        enumerate(STARTING_HAND.tolist())
    )


def test_from_a_depth_to_a_locked_raked_river_by_clicks_alone(page):
    def take(*actions):
        for action in actions:
            page.locator("[aria-current=step]:visible").get_by_role("button", name=re.compile(action)).click()
            expect(page.get_by_role("button", name=re.compile(action), pressed=True).last).to_be_visible()

    def pick(deck, *cards):
        for card in cards:
            page.get_by_role("group", name=deck, exact=True).get_by_role("button", name=card).click()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/study/")
    press(page, "25$")
    press(page, "5% up to 1 bb")
    expect(page).to_have_url(re.compile("depth=25&rake=5"))
    take("^Button Raise to", "^Big blind Call")
    pick("Flop", "king of spades", "9 of spades", "5 of diamonds")
    take("^OOP Check", "^IP Check")
    pick("Next card", "2 of clubs")
    take("^OOP Check", "^IP Check")
    pick("Next card", "7 of hearts")
    expect(page.locator("#spot-summary")).to_contain_text("rake 5%, cap 1")
    take("^OOP Bet 75%")

    press(page, "Classes")
    press(page, "Second pair")
    grid = page.get_by_role("grid", name="Hands at this point")
    expect(cell(grid, "A9o")).to_have_accessible_name(re.compile("EV"))
    expect(cell(grid, "A5o")).to_have_accessible_name("A5o")
    press(page, "Lock$")
    press(page, "Brush: Fold")
    press(page, "Paint them all")
    press(page, "Second pair only")
    press(page, "More Fold")
    press(page, "Brush: Call")
    cell(grid, "Q4o").click()
    expect(cell(grid, "Q4o")).to_have_accessible_name(re.compile("call 100%.*locked"))
    press(page, "Solve again")
    expect(page.get_by_role("grid", name="Hands without the locks")).to_be_visible()
    expect(page.get_by_role("region", name="Progress")).to_be_hidden()
    expect(cell(grid, "A9o")).to_have_accessible_name(re.compile("fold 100%.*locked"))
    summary = page.locator("#accuracy").inner_text()
    oop, gain, ip = map(float, re.search(r"EV of (\S+) \(\+(\S+) with.*IP (\S+) \(−", summary).groups())
    pot = float(re.search(r"Pot (\S+)", page.locator("#spot-summary").inner_text())[1])
    assert gain > 0.1
    assert pot - 1 < oop + ip <= 0.95 * pot + 0.01
    expect(page.get_by_role("button", name=re.compile("^Back to"))).to_have_count(3)

    press(page, "Curves")
    expect(
        page.get_by_role("img", name=re.compile("Equity curves: OOP median.*IP, unlocked"))
    ).to_be_visible()
    page.get_by_label("Full height").check()
    heights = grid.get_by_role("gridcell").evaluate_all(
        "all => all.map(one => one.style.getPropertyValue('--weight'))"
    )
    assert set(heights) == {"0", "1"}
    press(page, "Copy range")
    assert parse_range(page.evaluate("navigator.clipboard.readText()")).max() == 1
    press(page, "Save solve")
    press(page, "Save$")
    expect(page.get_by_text("The solve is kept")).to_be_visible()
    page.get_by_role("link", name="Saved").click()
    page.get_by_role("link", name="Ks9s5d2c7h, bet 75%, locked").click()
    expect(page.locator("#accuracy")).to_have_text(summary)


def test_a_report_is_sorted_and_grouped_and_each_board_opens(page):
    page.goto("/study/#" + urlencode(POLARISED | {"bets": "a", "simplify": "none", "at": ""}))
    press(page, "Report on every river")
    boards = page.get_by_role("region", name="Boards")
    expect(boards.get_by_role("link")).to_have_count(48)
    expect(boards).not_to_contain_text("-0.00")
    press(page, "OOP equity")
    press(page, "OOP equity")
    press(page, "Rank")
    expect(boards.get_by_role("rowheader").nth(1)).to_have_text("K (3)")
    press(page, "Each board")
    boards.get_by_role("link", name="queen of hearts").click()
    expect(page).to_have_url(re.compile(r"board=Ks\+9s\+5d\+2c\+Qh"))
    expect(page.get_by_role("heading", name="OOP to act")).to_be_visible()
