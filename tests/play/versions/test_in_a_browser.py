from playwright.sync_api import expect

from engine.blueprint.file import SIZE_LIMIT
from tests.play.versions.blueprint_files import write_file

MAKE_ADMINISTRATOR = "Player.objects.create_superuser('keeper', password='a long password')"


def test_an_administrator_uploads_compares_and_deletes(server, page, tmp_path):
    server.manage("shell", "-c", MAKE_ADMINISTRATOR)
    page.goto("/admin/versions/version/")
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Upload a blueprint").click()
    page.wait_for_url("**/add/")
    chooser, upload = page.get_by_label("Blueprint file"), page.get_by_role("button", name="Upload")

    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(SIZE_LIMIT + 1)
    chooser.set_input_files(tmp_path / "huge")
    expect(chooser).to_have_js_property("validationMessage", "The file is larger than the limit of 128 MB.")
    chooser.set_input_files(__file__)
    upload.click()
    expect(page.get_by_text("is not a Bluffr blueprint")).to_be_visible()
    chooser.set_input_files(write_file(tmp_path, "raiser", raises=True))
    upload.click()

    expect(page.locator(".hand-grid")).to_have_count(8)
    seven_deuce = page.get_by_role("img", name="Button, first to act", exact=True).locator(
        ".cell", has_text="72o"
    )
    expect(seven_deuce).to_have_attribute("title", "72o: raise to 2 100%")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("link", name="Blueprint versions").first.click()
    assert page.locator(".results").evaluate("list => list.scrollWidth <= list.clientWidth")
    page.get_by_role("link", name="raiser").click()
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.get_by_text("was deleted successfully")).to_be_visible()
