"""Playing in a real browser, as a person would."""

import re

PASSIVE = re.compile(r"^(Check|Call|Next hand)")


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^({name})"), disabled=False)


def play_hand(page):
    """Check and call until "Next hand" shows."""
    while True:
        offered = page.get_by_role("button", name=PASSIVE, disabled=False)
        if offered.inner_text().startswith("Next hand"):
            return
        offered.click()


def play_instantly(page, search=False):
    """Sit down with no pauses and, unless asked for, no search."""
    page.goto("/settings/")
    page.get_by_label("Pace").select_option("instant")
    page.get_by_label("Solve as it plays").set_checked(search)
    button(page, "Save").click()
    page.get_by_text("Saved.").wait_for()
    page.goto("/")
