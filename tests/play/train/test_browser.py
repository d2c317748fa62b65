import re

import pytest
from django_tasks_db.models import DBTaskResult
from playwright.sync_api import expect

from tests.play.browser import button, play_instantly
from tests.play.database import execute

PHONE_WIDTH = 390
MISTAKEN = re.compile("Inaccuracy|Mistake|Blunder")


@pytest.fixture(autouse=True)
def _nothing_solved_ahead(server):
    """The front page would have the shared server stock every kind of spot."""
    table = DBTaskResult._meta.db_table
    trigger = f"""
        CREATE TRIGGER IF NOT EXISTS not_ahead AFTER INSERT ON {table}
        WHEN NEW.task_path LIKE 'play.train.%_ahead'
        BEGIN UPDATE {table} SET run_after = '9999-01-01' WHERE id = NEW.id; END
    """
    execute(server, trigger)


def own_cards(page):
    cards = page.get_by_role("group", name="You", exact=True).locator(".card")
    expect(cards).to_have_count(2)
    return {card.get_attribute("data-card") for card in cards.all()}


def test_a_played_mistake_is_drilled_and_returns_on_a_later_day(page, server):
    play_instantly(page)
    held = own_cards(page)
    page.get_by_label("Coach:").check()
    page.get_by_role("button", name=re.compile("^All-in")).click()
    button(page, "Raise all-in").click()  # 100 big blinds to win one and a half is a mistake with any hand
    coach = page.get_by_role("region", name="Coach")
    expect(coach).to_contain_text(MISTAKEN)
    expect(coach.get_by_role("link", name="Replay from here")).to_be_visible()
    page.get_by_role("link", name="Review this hand").click()
    step = page.get_by_role("region", name="This step")
    expect(step).to_contain_text(MISTAKEN)
    page.keyboard.press("End")
    expect(step).not_to_contain_text("EV loss")
    page.keyboard.press("m")
    step.get_by_role("link", name="Drill this").click()

    button(page, "Raise all-in").wait_for()
    assert own_cards(page) == held
    button(page, "Raise all-in").click()
    expect(page.locator("#verdict")).to_contain_text(MISTAKEN)
    expect(page.locator("#verdict")).to_contain_text("Returns tomorrow")
    page.get_by_role("link", name="Train").click()
    expect(page.get_by_role("region", name="Your mistakes")).to_contain_text("None of your 1 is due")

    execute(server, "UPDATE train_mistake SET due_on = date(due_on, '-1 day')")
    page.reload()
    page.get_by_role("link", name="Redo 1 mistake").click()
    assert starting_hand(own_cards(page)) != starting_hand(held)
    button(page, "Raise all-in").click()
    expect(page.locator(".why")).to_contain_text("an all-in")
    page.keyboard.press("n")
    expect(page.get_by_role("region", name="Your mistakes")).to_contain_text("is due")


def starting_hand(cards):
    return {card[0] for card in cards}, len({card[1] for card in cards})


def test_a_guest_drills_by_keyboard_alone(page):
    page.goto("/train/drill/?kind=push-fold&seat=big-blind")
    first = own_cards(page)
    page.keyboard.press("1")
    expect(page.get_by_role("region", name="Every option")).to_contain_text(
        re.compile(r"Fold \(chosen\).*Call")
    )
    expect(page.get_by_role("img", name="What your whole range does here")).to_be_visible()
    page.keyboard.press("t")
    expect(page.get_by_role("region", name="Every option")).to_be_hidden()
    page.keyboard.press("2")
    expect(page.locator("#verdict")).to_contain_text("Only your first answer counts")
    page.keyboard.press("Space")
    button(page, "Fold").wait_for()
    assert own_cards(page) != first
    expect(page.locator("#tally")).to_contain_text("of 1 answer right")


def test_a_phone_gets_to_a_drill_in_two_taps_and_sees_the_answer_without_scrolling(new_page):
    page = new_page(phone=True)
    for address in ("daily/", "rating/", ""):
        page.goto(f"/train/{address}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
    page.get_by_role("link", name="Blind defence").tap()
    button(page, "Fold").wait_for()
    page.get_by_label("Depth").select_option("20")
    expect(page.get_by_role("group", name="You", exact=True)).to_contain_text("19 bb")

    page.context.set_offline(True)
    button(page, "Fold").tap()
    expect(page.locator("#verdict")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    button(page, "Ask again").tap()
    for part in (
        page.locator(".why"),
        button(page, "Next"),
        page.get_by_role("group", name="You", exact=True),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH
