import numpy as np
import pytest

from engine.blueprint.abstraction import V2
from engine.blueprint.export import export_blueprint
from engine.blueprint.file import situation_totals
from engine.blueprint.hardening.arrivals import Arrival, arrive
from engine.blueprint.hardening.boards import lay_board
from engine.blueprint.hardening.matchup import match_ranges
from engine.blueprint.hardening.run import StreetHardening, harden
from engine.blueprint.holdem import Holdem
from engine.blueprint.lines import CALL_SLOT, FOLD_SLOT, ROOT
from engine.blueprint.policy import CERTAIN
from engine.blueprint.training import open_game, start_training
from engine.cards.deck import mask_of
from engine.cards.equity import equity
from engine.cards.holdings import STARTING_HAND_NAMES
from engine.game.rules import BIG_BLIND, BOARD_SIZES, PREFLOP, RIVER, TURN

DECK = np.random.default_rng(4).permutation(52)
UNBLOCKED = {TURN: 1035 / 1128, RIVER: 990 / 1081}  # of the holdings, by another


@pytest.fixture(scope="module")
def game():
    return Holdem(V2.model_copy(update={"stacks": (100,)}))


def timid_strategy(game):
    """It limps, checks, and folds to any bet."""
    strategy = np.zeros(game.graph.entry_count, np.uint8)
    rows = game.rows()
    unbet = set(rows[..., [ROOT, ROOT + 1]].ravel())
    for entries, shape, _ in game.blocks:
        strategy[entries].reshape(shape)[..., CALL_SLOT if entries.start in unbet else FOLD_SLOT] = CERTAIN
    return strategy


@pytest.mark.parametrize("street", [TURN, RIVER])
@pytest.mark.parametrize("opponent", [0, 700, -1])
def test_a_duel_agrees_with_comparing_holdings_one_by_one(game, street, opponent):
    board, board_mask = lay_board(game.grouping, DECK, street), mask_of(DECK[: BOARD_SIZES[street]])
    ranges = np.zeros((2, len(board.masks)), np.float32)
    ranges[0], ranges[1, opponent] = np.random.default_rng(1).random(len(board.masks)), 1
    matchup = match_ranges(board, Arrival(0, 0, 1.0, ranges, ranges), 0, 0.5)

    other = board.masks[opponent]
    met = ranges[0] * (board.masks & other == 0)
    leads = [0 if mask & other else 2 * equity(mask, other, board_mask) - 1 for mask in board.masks]
    for table, by_holding in ((matchup.meetings, met), (matchup.leads, met * leads)):
        assert table[:, 7] == pytest.approx(
            np.bincount(board.groups[street], by_holding)[matchup.groups], abs=1e-3
        )
    assert matchup.shares.sum() == pytest.approx(1)


def test_a_range_arrives_with_what_played_and_a_loose_range_with_everything(game):
    strategy, aces = timid_strategy(game) / np.float32(CERTAIN), STARTING_HAND_NAMES.index("AA")
    root = game.graph.nodes[game.roots[0]]
    opening = strategy[root["row"] :][: 169 * int(root["width"])].reshape(169, -1)
    opening[:, FOLD_SLOT], opening[:, CALL_SLOT] = np.arange(169) != aces, np.arange(169) == aces
    board = lay_board(game.grouping, DECK, RIVER)
    arrival = arrive(game.graph, strategy, board, game.roots[0], 0)

    has_aces = board.groups[PREFLOP] == aces
    assert arrival.ranges[1] == pytest.approx(has_aces / has_aces.sum())
    assert arrival.loose_ranges[1].max() == pytest.approx(20 * arrival.loose_ranges[1].min())
    assert arrival.weight * game.graph.nodes[arrival.node]["stake"] == pytest.approx(
        BIG_BLIND * has_aces.mean()
    )


@pytest.mark.parametrize("street", [TURN, RIVER])
def test_a_best_response_takes_every_pot_from_one_who_always_folds(game, street):
    won = StreetHardening(game, timid_strategy(game), street).learn(boards=1, seed=0)
    assert won == pytest.approx(-BIG_BLIND * UNBLOCKED[street], rel=0.05)


def hardened_timid(game, street):
    """The strategy, and the lines in which it is no longer timid."""
    timid = timid_strategy(game)
    hardening = StreetHardening(game, timid, street)
    hardening.learn(boards=300, seed=1)
    hardened = hardening.strategy()
    return hardened, [line for line in game.blocks if (hardened[line.entries] != timid[line.entries]).any()]


def test_the_river_wins_back_most_of_that_and_leaves_other_streets_alone(game):
    hardened, changed = hardened_timid(game, RIVER)

    assert StreetHardening(game, hardened, RIVER).learn(boards=20, seed=2) > -0.4 * BIG_BLIND
    assert {line.street for line in changed} == {RIVER}
    totals = situation_totals(hardened, game.blocks)
    assert totals[CERTAIN] == totals.sum()


def test_the_turn_learns_only_its_answers_to_an_all_in(game):
    hardened, changed = hardened_timid(game, TURN)

    assert {(line.street, line.shape[-1]) for line in changed} == {(TURN, len([FOLD_SLOT, CALL_SLOT]))}
    calls = sum(hardened[line.entries].reshape(-1, 2)[:, CALL_SLOT].astype(int) for line in changed)
    assert calls[0] == 0 < calls[-1], "the strongest group calls, and the weakest still folds"


def test_hardening_that_is_stopped_at_once_changes_no_mix():
    blueprint = export_blueprint(start_training("v2", 0), "fresh")
    stopped = harden(blueprint, open_game("v2"), 60, 1, lambda _: False)
    assert np.array_equal(stopped.strategy, blueprint.strategy)
    assert stopped.description == blueprint.description
