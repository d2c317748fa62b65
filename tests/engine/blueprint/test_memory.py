import numpy as np
import pytest

from engine.blueprint.abstraction import ABSTRACTIONS, V2, V4
from engine.blueprint.export import export_blueprint
from engine.blueprint.graph import AVERAGE
from engine.blueprint.groups import build_grouping, card_group
from engine.blueprint.lines import CALL_SLOT, build_lines
from engine.blueprint.memory import MEMORY_COUNTS, memories
from engine.blueprint.mixes import holding_mix
from engine.blueprint.training import open_game, start_training
from engine.blueprint.translation import find_place
from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import holding_index
from engine.cards.texture import board_texture
from engine.game.rules import CALL, RIVER, TURN, start_hand
from engine.game.view import Public, View

STACKS = (10_000, 10_000)
LIMPED, OPENED, THREE_BET = (CALL, CALL), (250, CALL), (250, 750, CALL)
CHECKED = (CALL, CALL)


def memory(street, *actions):
    lines = build_lines(V4)
    return lines.memories[street, find_place(lines, start_hand(STACKS), np.array(actions), 0).past]


def test_every_memory_of_a_street_is_used():
    assert [set(row) for row in memories().tolist()] == [set(range(count)) for count in MEMORY_COUNTS]


def test_the_turn_remembers_the_kind_of_pot_and_a_heavy_flop():
    pasts = [(*pot, *CHECKED) for pot in (LIMPED, OPENED, THREE_BET)] + [(*OPENED, CALL, 375, CALL)]
    assert len({memory(TURN, *past) for past in pasts}) == 4
    assert memory(TURN, *OPENED, CALL, 250, CALL) == memory(TURN, *OPENED, *CHECKED)


def test_the_river_remembers_who_bet_the_flop():
    flops = [CHECKED, (200, CALL), (CALL, 200, CALL)]
    assert len({memory(RIVER, *OPENED, *flop, *CHECKED) for flop in flops}) == 3


def test_play_reads_the_situation_that_training_wrote(monkeypatch):
    small = V2.model_copy(update={"max_bets": 3, "texture_depth": 1, "memory_depth": 1, "stacks": (100,)})
    monkeypatch.setitem(ABSTRACTIONS, "detailed", small)
    game, training = open_game("detailed"), start_training("detailed", 0)
    graph, cards = game.graph, parse_cards("7c2d" + "AsAd" + "KhKd9s5h3h")
    group = card_group(build_grouping(small), RIVER, holding_index(*cards[:2]), mask_of(cards[4:]))

    # An open of 3 big blinds, a call, and then a pot-sized bet called on the flop and on the turn.
    node, past, pot_slot = game.roots[0], 0, 3
    for slot in (pot_slot, CALL_SLOT) * 3:
        edges = graph.edges[graph.nodes[node]["first_edge"] :][: graph.nodes[node]["edge_count"]]
        (edge,) = edges[edges["slot"] == slot]
        node, past = edge["child"], past + int(edge["ending"])
    river = graph.nodes[node]
    situation = (
        int(river["memory_stride"]) * int(graph.memories[RIVER, past])
        + int(river["texture_stride"]) * board_texture(np.array(cards[4:]), 5)
        + group
    )
    training.state[AVERAGE] = 1
    training.state[AVERAGE, river["row"] + int(river["width"]) * situation + 2] = 1000

    public = Public(STACKS, cards[4:], (300, CALL, 600, CALL, 1800, CALL))
    actions, mix = holding_mix(export_blueprint(training, "marked"), View(cards[:2], public), 0)
    assert dict(zip(actions, mix, strict=True))[2700] == pytest.approx(1)
