"""Range-against-range CFR from the flop on: solve a tree, lock parts of it, and read the result."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.cards.deck import format_cards, mask_of
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.rules import BOARD_SIZES, PREFLOP, STREET_NAMES, TURN, start_street
from engine.game.tree import Line, Menu, Node, Tree, build_tree
from engine.lanes import BLOCK
from engine.solver.equity import compatible_weight
from engine.solver.forest import ForestPosition, live_pot
from engine.solver.game import STAGES, Game
from engine.solver.iterating import CfrSolver
from engine.solver.leaves import CHECK_DOWN, Leaves
from engine.solver.memory import default_memory_limit
from engine.solver.rules import DEFAULT, UpdateRule
from engine.solver.runouts import Cards
from engine.solver.symmetry import NO_SYMMETRY, Symmetry
from engine.solver.tables import FOLLOW, LEARN, RESPOND, RESPOND_UNLOCKED, Side

MAX_ITERATIONS = 100_000  # for a solve that should end on its accuracy; float32 gains little beyond
_LEAST_MET = 1e-5  # of the other's reach; the value against less than that is lost in float32 rounding
_SMALLEST_WEIGHT = 1e-12  # of the largest in a range; less would slow float32 arithmetic to no purpose


class _Site(NamedTuple):
    """A decision on one board."""

    node: Node
    stage: int
    board: int
    place: ForestPosition
    renaming: int  # of the suits, from the cards that were asked for to the board's


class Solver(CfrSolver):
    """An equilibrium of one tree.

    Seat 0 is out of position. A `line` names a node, and `cards` are those dealt on the way to it.
    A holding of weight zero is left out: its mix is even and its values are zero.
    A `symmetry` must hold for the ranges and for every lock, and allows locks on the first street only.
    """

    def __init__(
        self,
        tree: Tree,
        board: Sequence[int],
        ranges: Sequence[Floats],
        leaves: Leaves = CHECK_DOWN,
        rule: UpdateRule = DEFAULT,
        threads: int = 1,
        memory_limit: int | None = None,
        symmetry: Symmetry = NO_SYMMETRY,
    ) -> None:
        self.tree, self.board, self.rule = tree, tuple(map(int, board)), rule
        street = tree.start.street
        if street == PREFLOP or not len(self.board) == len(set(self.board)) == BOARD_SIZES[street]:
            raise InputError(
                f"cannot solve the {STREET_NAMES[street]} on the board {format_cards(self.board)}"
            )
        self.pot, self._rake, self.finest = live_pot(tree.start), leaves.rake, leaves.finest
        self._ranges = playable_ranges(self.board, ranges)
        scaled = [weights / weights.max() for weights in self._ranges]
        self._weights = [np.where(own > 0, np.maximum(own, _SMALLEST_WEIGHT), 0) for own in scaled]
        limit = memory_limit or default_memory_limit()
        self._game = Game(tree, self.board, self._weights, leaves, threads, limit, symmetry)
        self._symmetry, self._originals = symmetry, np.argsort(symmetry.holdings)
        self.bytes, self.work = self._game.size
        self._values: dict[tuple[int, int, int, int], Floats] = {}
        self._mixes: dict[tuple[Line, int, int], RangeMix] = {}

    def _iterate(self, factors: Floats) -> None:
        self._forget()
        self._game.iterate(LEARN, factors)

    def lock(
        self, line: Sequence[int], mix: RangeMix, cards: Sequence[int] = (), probability: float | Floats = 1.0
    ) -> None:
        site = self._locate(line, cards)
        if self._game.boards[site.stage].is_grouped or not set(mix.actions) <= set(site.node.actions):
            raise InputError("a lock needs a node with single holdings, and with all of the mix's actions")
        given = np.zeros((len(site.node.actions), HOLDING_COUNT))
        given[[site.node.actions.index(action) for action in mix.actions]] = mix.probabilities
        chance = np.asarray(probability)
        if not (np.isfinite(given).all() and (given >= 0).all() and ((chance >= 0) & (chance <= 1)).all()):
            raise InputError("a lock's probabilities must be between 0 and 1")
        given *= _ratio(chance, given.sum(axis=0))
        if len(self._originals) > 1 and (site.stage or not self._symmetry.keeps(given).all()):
            raise InputError("that lock tells suits apart, which this solve does not")
        seat = site.node.betting.actor
        holdings, slots = self._seated(site, seat)
        side = self._side(site, seat)
        self._entries(side.locks, site)[slots // BLOCK, :, slots % BLOCK] = given[:, holdings].T
        side.decisions["locked"][site.place.decision] = True
        self._forget()

    def mix(self, line: Sequence[int] = (), cards: Sequence[int] = ()) -> RangeMix:
        site = self._locate(line, cards)
        if known := self._mixes.get(key := (site.node.line, site.board, site.renaming)):
            return known
        actions, side = site.node.actions, self._side(site, site.node.betting.actor)
        average = self._by_slot(side.average, site)
        by_slot = np.full(average.shape, 1 / len(actions), np.float32)
        np.divide(average, totals := average.sum(axis=0), out=by_slot, where=totals > 0)
        if side.decisions["locked"][site.place.decision]:
            locked = self._by_slot(side.locks, site)
            by_slot = locked + by_slot * np.maximum(1 - locked.sum(axis=0), 0)
        holdings, slots = self._seated(site, site.node.betting.actor)
        probabilities = np.full((len(actions), HOLDING_COUNT), 1 / len(actions), np.float32)
        for target, source in zip(probabilities, by_slot, strict=True):
            target[holdings] = source[slots]
        return self._mixes.setdefault(key, RangeMix(actions, probabilities))

    def ranges(self, line: Sequence[int] = (), cards: Sequence[int] = ()) -> Ranges:
        """By seat: each holding's weight times its probability of playing the line."""
        self.tree.node(line)
        ranges = [weights * any_two(mask_of(cards)) for weights in self._ranges]
        return reach_after(self.tree.start, ranges, tuple(line), lambda before: self.mix(before, cards))

    def action_values(
        self, line: Sequence[int] = (), cards: Sequence[int] = (), best: bool = False
    ) -> Floats:
        """[action, holding]: the actor's share of the pot in chips, net of the bets from here on.

        Later decisions follow the average strategy, or with `best` are a best response. A value is zero
        when the holding cannot meet the other player here.
        """
        site = self._locate(line, cards)
        seat, first = site.node.betting.actor, self._game.forests[site.stage].root_rows + site.place.first
        rows = np.arange(first, first + len(site.node.actions))
        values = self._row_values(site, seat, rows, RESPOND_UNLOCKED if best else FOLLOW)
        return _ratio(values, self._met(site, seat, cards)).astype(np.float32)

    def holding_values(self, seat: int, line: Sequence[int] = (), cards: Sequence[int] = ()) -> Floats:
        """[holding]: either player's value at a node, counted as in `action_values`."""
        site = self._locate(line, cards)
        if seat == site.node.betting.actor:
            values: Floats = (self.mix(line, cards).probabilities * self.action_values(line, cards)).sum(
                axis=0
            )
            return values
        met, (row, cost) = self._met(site, seat, cards), site.place.paths[seat]
        if site.stage and not site.node.betting.moves:
            # A later root holds only a correction, so add up the decisions that come next.
            children = [self._locate(child.line, cards) for child in site.node.children]
            totals = sum(
                self.holding_values(seat, to.node.line, cards) * self._met(to, seat, cards) for to in children
            )
        else:
            totals = self._row_values(site, seat, np.array([row]), FOLLOW)[0] + cost * met
        return _ratio(totals, met).astype(np.float32)

    def value(self, seat: int) -> float:
        """A player's share of the starting pot in chips, net of later bets and of rake."""
        return self._root_value(seat, FOLLOW)

    def best_value(self, seat: int) -> float:
        """The value of a best response to the other's strategy, whatever this player's own locks say."""
        return self._root_value(seat, RESPOND_UNLOCKED)

    def exploitability(self) -> float:
        # Without rake the two values add up to the pot, which saves two walks.
        shared = self.value(0) + self.value(1) if self._rake else self.pot
        return max(
            0.0, 50 * (self._root_value(0, RESPOND) + self._root_value(1, RESPOND) - shared) / self.pot
        )

    def deals(self, line: Sequence[int]) -> list[Cards]:
        """Each way in which cards can come on the way to a decision."""
        return list(self._game.deals[self._stage(self.tree.node(line))])

    def _forget(self) -> None:
        self._values.clear()
        self._mixes.clear()

    def _root_value(self, seat: int, mode: int) -> float:
        game, own = self._game, self._weights[seat]
        values = self._evaluate(seat, mode, 0, 0)[game.sides[seat].row_endings[0]]
        total = np.sum(values * game.sides[seat].weights[0, : len(values)], dtype=np.float64)
        return float(self.pot * total / np.sum(own * compatible_weight(self._weights[1 - seat])))

    def _evaluate(self, seat: int, mode: int, stage: int, board: int) -> Floats:
        key = seat, mode, stage, board
        if key not in self._values:
            if len(self._values) > 4 * STAGES:
                del self._values[next(iter(self._values))]
            self._values[key] = self._game.evaluate(*key)
        return self._values[key]

    def _row_values(self, site: _Site, seat: int, rows: Ints, mode: int) -> Doubles:
        """[row, holding]: counterfactual values in chips."""
        holdings, slots = self._seated(site, seat)
        by_slot = self._evaluate(seat, mode, site.stage, site.board)[self._side(site, seat).row_endings[rows]]
        values = np.zeros((len(rows), HOLDING_COUNT))
        values[:, holdings] = by_slot[:, slots] * self.pot
        return values

    def _met(self, site: _Site, seat: int, cards: Sequence[int]) -> Doubles:
        """[holding]: the other player's reach that it meets at a node, on the scale of the kernels."""
        other, boards = 1 - seat, self._game.boards[site.stage]
        arrived = self.ranges(site.node.line, cards[: len(boards.dealt[0])])[other]
        reach = _ratio(arrived, self._ranges[other]) * self._weights[other]
        reach[self._holdings(site, other)] *= boards.seatings[other].scales[site.board]
        met = np.zeros(HOLDING_COUNT)
        holdings = self._seated(site, seat)[0]
        met[holdings] = reach.sum() if boards.is_grouped else compatible_weight(reach)[holdings]
        return np.where(met > _LEAST_MET * reach.sum(), met, 0)

    def _locate(self, line: Sequence[int], cards: Sequence[int]) -> _Site:
        node = self.tree.node(line)
        if not node.actions:
            raise InputError("the betting is over after that line")
        stage = self._stage(node)
        boards = self._game.boards[stage].dealt
        dealt: Cards = tuple(cards[: len(boards[0])])
        if len(self._game.forests) < STAGES:
            dealt = tuple(sorted(dealt))
        if dealt not in self._game.deals[stage]:
            raise InputError(
                f"the solve has no {STREET_NAMES[node.betting.street]} for the cards {format_cards(dealt)!r}"
            )
        solved, renaming = self._game.deals[stage][dealt]
        return _Site(node, stage, boards.index(solved), self._game.forests[stage].places[node.line], renaming)

    def _stage(self, node: Node) -> int:
        return [forest.street for forest in self._game.forests].index(node.betting.street)

    def _side(self, site: _Site, seat: int) -> Side:
        return self._game.sides[2 * site.stage + seat]

    def _seated(self, site: _Site, seat: int) -> tuple[Ints, Ints]:
        """The holdings that a player can have on a board, and their slots."""
        seating = self._game.boards[site.stage].seatings[seat]
        slots = seating.slot_of[site.board]
        live = slots < seating.sizes[site.board]
        return self._holdings(site, seat)[live], slots[live]

    def _holdings(self, site: _Site, seat: int) -> Ints:
        """A player's range, in the suits that were asked for."""
        return np.asarray(self._originals[site.renaming, self._game.holdings[seat]])

    def _by_slot(self, table: Floats, site: _Site) -> Floats:
        """A copy of a table at one decision: [action, slot]."""
        return self._entries(table, site).swapaxes(0, 1).reshape(len(site.node.actions), -1)

    def _entries(self, table: Floats, site: _Site) -> Floats:
        """A view of a table at one decision: [block, action, BLOCK]."""
        return table[site.board, :, site.place.first : site.place.first + len(site.node.actions)]


def warm_up() -> None:
    """Compile or load every kernel, so that the first real solve is not charged for it."""
    tree = build_tree(start_street(TURN, pot=2, stack=1), [Menu()])
    Solver(tree, (0, 1, 2, 3), [any_two(mask_of(range(48))), any_two(mask_of(range(48)))]).solve(1)


def playable_ranges(board: Cards, ranges: Sequence[Floats]) -> list[Floats]:
    """Both ranges without the holdings that the board blocks. Refuses ranges that cannot be dealt."""
    playable = []
    for name, weights in zip(("out-of-position", "in-position"), ranges, strict=True):
        if weights.shape != (HOLDING_COUNT,) or not (np.isfinite(weights) & (weights >= 0)).all():
            raise InputError(
                f"the {name} range needs a weight of zero or more for each of the 1,326 holdings"
            )
        playable.append((weights * any_two(mask_of(board))).astype(np.float32))
        if not playable[-1].any():
            raise InputError(f"the {name} range is empty on the board {format_cards(board)}")
    if not (playable[0] * compatible_weight(playable[1])).any():
        raise InputError("the two ranges cannot be dealt together: their holdings always share a card")
    return playable


def _ratio(top: np.ndarray | float, bottom: np.ndarray) -> Doubles:
    """A quotient that is zero where the divisor is."""
    quotient = np.zeros(np.broadcast_shapes(np.shape(top), bottom.shape))
    np.divide(top, bottom, out=quotient, where=bottom > 0, dtype=np.float64)
    return quotient
