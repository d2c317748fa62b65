import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.play.browser import button, play_hand

pytestmark = pytest.mark.usefixtures("ungraded")

SAVED = "Every finished hand is saved."


def open_practice(page, path="/practice/"):
    page.goto(path)
    page.evaluate("document.body.dataset.pace = 'instant'")


def play_hands(page, count):
    for number in range(count):
        if number:
            page.get_by_role("button", name="Next hand").click()
        play_hand(page)


def stored_nets(page, server):
    """Of this browser's player."""
    name = settings.SESSION_COOKIE_NAME
    session = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == name)
    code = (
        "from django.contrib.sessions.models import Session; from play.models import Hand;"
        f"player = Session.objects.get(pk='{session}').get_decoded()['_auth_user_id'];"
        "print(*Hand.objects.filter(player=player, kind='practice').values_list('net', flat=True))"
    )
    return [int(net) for net in server.manage("shell", "-v0", "-c", code).split()]


def test_play_goes_on_with_the_network_cut_and_the_hands_upload_when_it_returns(page, server):
    open_practice(page)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    requests = []
    page.on("requestfailed", lambda request: requests.append(request.url))
    play_hands(page, 3)
    expect(page.get_by_text("3 hands are waiting to upload.")).to_be_visible()
    assert not requests

    page.context.set_offline(False)
    expect(page.get_by_text(SAVED)).to_be_visible()
    nets = stored_nets(page, server)
    shown = page.locator("#practice-net").inner_text().replace("−", "-").removesuffix(" bb")
    assert (len(nets), sum(nets)) == (3, round(100 * float(shown)))


def test_a_hand_whose_receipt_was_lost_waits_through_a_reload_and_is_stored_once(page, server):
    def lose_receipt(route):
        route.fetch()
        route.fulfill(body="Welcome to the hotel's network")

    open_practice(page)
    page.route("**/practice/hands/", lose_receipt)
    play_hands(page, 1)
    expect(page.get_by_text("1 hand is waiting to upload. The server is not taking")).to_be_visible()
    page.unroute("**/practice/hands/")
    with page.expect_response("**/practice/hands/") as second_try:
        page.reload()
    assert second_try.value.json() == {"results": [{"new": False}]}
    expect(page.get_by_text(SAVED)).to_be_visible()


def test_his_cards_and_probabilities_show_only_after_the_hand(page):
    open_practice(page)
    panel = page.get_by_role("region", name="Regular Reggie's probabilities")
    expect(page.get_by_role("img", name="face-down card")).to_have_count(2)
    expect(panel).not_to_contain_text("%")
    play_hand(page)
    expect(page.get_by_role("img", name="face-down card")).to_have_count(0)
    expect(panel).to_contain_text("%")
    assert panel.locator(".chosen").count() == panel.locator(".decision").count() > 0


def test_a_reload_resumes_the_hand(page):
    open_practice(page)
    cards = page.get_by_role("group", name="You", exact=True).locator("[data-card]")
    expect(cards).to_have_count(2)
    before = cards.evaluate_all("(nodes) => nodes.map((node) => node.dataset.card)")
    page.reload()
    for place, card in enumerate(before):
        expect(cards.nth(place)).to_have_attribute("data-card", card)


def seed_of(page):
    button(page, "Fold").wait_for()
    return page.evaluate("history.state.seed")


def test_no_two_tabs_play_one_deal(page):
    open_practice(page)
    first, other = seed_of(page), page.context.new_page()
    open_practice(other)
    assert seed_of(other) != first

    # The copy of a tab has the same history, and takes the hand over.
    other.evaluate("seed => history.replaceState({ seed }, '')", first)
    other.reload()
    assert seed_of(other) == first
    button(page, "Fold").click()
    expect(page.get_by_text("Another tab took that hand over")).to_be_visible()
    assert seed_of(page) != first


def test_hands_that_are_not_saved_are_never_said_to_be(page):
    open_practice(page)
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    button(page, "Fold").click()
    expect(page.get_by_text("1 hand is waiting to upload. You are signed out.")).to_be_visible()
    page.evaluate("""async () => {
        const shelf = await import("/static/practice/shelf.js");
        const hand = shelf.get(shelf.keysUnder("outbox.")[0]);
        shelf.put("outbox.987654.ab", { ...hand, owner: "987654" });
        shelf.put("outbox.guest.cd", { ...hand, actions: [] });
    }""")
    page.goto("/")
    expect(page.get_by_text("3 practice hands still to save")).to_be_visible()
    for _ in range(2):
        open_practice(page)
        expect(page.get_by_text("1 hand is not saved: the hand is not finished.")).to_be_visible()
    button(page, "Discard").click()
    expect(page.locator("#practice-uploads")).to_have_text(
        "1 hand is not saved: the account that played is signed out. Sign in to save them"
    )


def test_a_player_with_enough_hands_plays_their_clone(page):
    open_practice(page)
    page.get_by_role("link", name="Play against yourself").click()
    expect(page.get_by_text("100 more hands")).to_be_visible()
    page.evaluate("""async () => {
        const { newHand } = await import("/static/practice/hand.js");
        const shelf = await import("/static/practice/shelf.js");
        for (let count = 0; count < 100; count++) {
            const hand = newHand({ owner: "guest", opponent: "reggie", stack: 10000 }, 1);
            shelf.put(`outbox.guest.${hand.seed}`, { ...hand, actions: [-1], finished: hand.started });
        }
    }""")
    open_practice(page)
    expect(page.get_by_text(SAVED)).to_be_visible()
    open_practice(page, "/practice/yourself/")
    expect(page.get_by_text("Learned from 100 of your hands")).to_be_visible()
    play_hand(page)
    expect(page.get_by_role("region", name="Your clone's probabilities")).to_contain_text("%")
    expect(page.get_by_text(SAVED)).to_be_visible()
