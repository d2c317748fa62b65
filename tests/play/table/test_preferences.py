import pytest

FORM = {"aggression": "0.5", "looseness": "-1", "depth": "40", "pace": "fast", "dynamic_sizes": "on"}


def test_settings_are_saved_for_this_player_only(signed_in, player, stranger):
    assert signed_in.post("/settings/", FORM | {"is_staff": "on"}).status_code == 302
    for each in (player, stranger):
        each.refresh_from_db()
    assert (player.aggression, player.looseness, player.depth, player.dynamic_sizes) == (0.5, -1, 40, True)
    assert (player.is_staff, stranger.aggression) == (False, 0)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("aggression", "1.01"),
        ("looseness", "-2"),
        ("looseness", "nan"),
        ("aggression", ""),
        ("depth", "4"),
        ("depth", "201"),
    ],
)
def test_a_value_out_of_range_is_refused_at_its_field(signed_in, player, field, value):
    response = signed_in.post("/settings/", FORM | {field: value})
    player.refresh_from_db()
    assert (response.status_code, list(response.context["form"].errors), player.pace) == (
        400,
        [field],
        "normal",
    )


def test_the_preview_refuses_a_value_out_of_range(client):
    response = client.get("/settings/preview/?aggression=inf&looseness=0")
    assert (response.status_code, "from -1 to 1" in response.json()["error"]) == (400, True)


def test_each_measured_cost_is_shown_with_its_margin(signed_in, monkeypatch):
    cost = {"dial": "looseness", "setting": -1, "bb_per_100": -12.4, "margin": 3.2}
    costs = [cost | {"opponent": opponent} for opponent in ("itself", "maniac", "calling-station")]
    monkeypatch.setattr("play.table.preferences.dial_costs", lambda: costs)
    page = signed_in.get("/settings/").text
    assert ("Looseness −1" in page, page.count('−12 <span class="muted">± 3<')) == (True, 3)
