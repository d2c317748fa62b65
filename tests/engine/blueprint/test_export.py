import pytest

from engine.blueprint.export import export_blueprint
from engine.blueprint.graph import AVERAGE
from engine.blueprint.training import open_game, start_training
from engine.game.rules import FLOP, PREFLOP, RIVER, TURN


@pytest.mark.parametrize(
    ("street", "written"), [(PREFLOP, [227, 28]), (FLOP, [227, 28]), (TURN, [227, 28]), (RIVER, [204, 51])]
)
def test_a_mix_of_four_to_one_is_written_as_eight_to_one_before_the_river(street, written):
    training = start_training("v2", 0)
    blocks = open_game("v2").blocks
    first = next(entries.start for entries, _, of_street in blocks if of_street == street)
    training.state[AVERAGE, first : first + 2] = 4, 1
    assert export_blueprint(training, "sharp").strategy[first : first + 2].tolist() == written
