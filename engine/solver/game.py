"""A tree with its cards and ranges, laid out for the kernels. The words are those of `tables`."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import reduce
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.holdings import HOLDING_COUNT
from engine.game.rules import BOARD_SIZES, RIVER, apply
from engine.game.tree import Tree
from engine.kernel import kernel
from engine.lanes import BATCH, BLOCK, aligned_zeros, load_batch, store
from engine.solver.boards import Boards, deal_boards, slot_capacity
from engine.solver.checkdown import make_checkdowns
from engine.solver.forest import Forest, flatten, live_pot
from engine.solver.leaves import Leaves
from engine.solver.memory import MemoryLimitError, format_bytes
from engine.solver.runouts import Cards, all_runouts, check_runouts
from engine.solver.symmetry import Symmetry
from engine.solver.tables import CARD_SUMS, LEARN, Scratch, Side
from engine.solver.walk import CHECK_DOWN, ENTER, ENTER_RIVER, LEAVE, LEAVE_AND_KEEP, follow_route

STAGES = 3  # the kernel always gets this many, so that it is compiled once
NO_FACTORS = np.zeros((1, 3), np.float32)
_NOTHING_KEPT = np.zeros((0, 0, BLOCK), np.float32)

# Seconds that one iteration spends on a sequence, a root or a pair of holdings, for each slot of each board.
_SEQUENCE_SECONDS, _ROOT_SECONDS, _PAIR_SECONDS = 1.8e-9, 0.75e-9, 2.5e-11

Step = tuple[int, int, int]  # the move, the stage and the board


class Footprint(NamedTuple):
    bytes: int
    work: float  # rough seconds for one iteration on one core


class Game:
    def __init__(
        self,
        tree: Tree,
        board: Cards,
        ranges: Sequence[Floats],
        leaves: Leaves,
        threads: int,
        memory_limit: int,
        symmetry: Symmetry,
    ) -> None:
        self.forests = flatten(tree, leaves.rake, leaves.runouts is None and not leaves.groups)
        self.holdings = [np.flatnonzero(weights) for weights in ranges]
        runouts = None if leaves.runouts is None else check_runouts(board, leaves.runouts)
        # By stage: for each deal, the one that is solved in its place, and the renaming that leads there.
        self.deals = [
            dict(zip(own, symmetry.canonical(own, len(self.forests) == STAGES), strict=True))
            for own in _boards_by_stage(self.forests, board, runouts)
        ]
        dealt = [Counter(sorted(cards for cards, _ in own.values())) for own in self.deals]
        ends = [reduce(apply, root.node.line, tree.start) for root in self.forests[0].onward]
        grouping = [
            leaves.groups * (stage > 0 and forest.street == RIVER)
            for stage, forest in enumerate(self.forests)
        ]
        threads = min(threads, len(dealt[1])) if len(dealt) > 1 else 1
        size = self._measure([len(boards) for boards in dealt], grouping, threads)
        self.size = size._replace(work=size.work + leaves.work(board, ends))
        if self.size.bytes > memory_limit:
            raise MemoryLimitError(
                f"the tree needs {format_bytes(self.size.bytes)} of memory, and the limit is "
                f"{format_bytes(memory_limit)}: use fewer sizes, fewer raises or narrower ranges"
            )

        self.boards: list[Boards] = []
        for cards, count in zip(dealt, grouping, strict=True):
            before = self.boards[-1] if self.boards else None
            self.boards.append(deal_boards(board, cards, ranges, before, count, symmetry))
        sides = [self._make_side(stage, seat) for stage in range(len(dealt)) for seat in range(2)]
        self.sides = tuple(sides + sides[:2] * (STAGES - len(dealt)))
        self._checkdowns = make_checkdowns(
            board, self.holdings, self.forests[0], live_pot(tree.start), symmetry
        )
        self._scratches = [self._make_scratches() for _ in range(threads)]
        first = self._scratches[0][0]
        self._scratches[1:] = [
            (own[0]._replace(onward=first.onward), *own[1:]) for own in self._scratches[1:]
        ]
        self._route = np.array(self._visit(0, 0))
        self._shares = (
            [self._share_of_route(thread, threads) for thread in range(threads)] if threads > 1 else []
        )
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._estimator = leaves.estimator(board, ends)
        self._running_estimator = leaves.running_estimator(board, ends)
        self._unit = live_pot(tree.start)

    def iterate(self, mode: int, factors: Floats) -> None:
        """Walk the whole game for each player in turn, once for each row of `factors`."""
        if not self._pool and not self._estimator:
            self._follow(0, self._route, (0, 1), mode, factors)
            return
        for iteration in range(len(factors)):
            for seat in range(2):
                self._walk_in_parts(seat, mode, factors[iteration : iteration + 1], _NOTHING_KEPT)

    def evaluate(self, seat: int, mode: int, stage: int = 0, board: int = 0) -> Floats:
        """A player's values on one board: [ending, slot]."""
        endings, blocks = len(self._scratches[0][stage].worth), self.sides[2 * stage + seat].regrets.shape[1]
        kept = np.zeros((blocks, endings, BLOCK), np.float32)
        if (self._pool or self._estimator) and stage == 0:
            self._walk_in_parts(seat, mode, NO_FACTORS, kept)
        else:
            route = self._route.copy() if stage == 0 else np.array(self._way_to(stage, board))
            route[-1, 0] = LEAVE_AND_KEEP
            self._follow(0, route, (seat,), mode, NO_FACTORS, kept)
        return kept.transpose(1, 0, 2).reshape(endings, -1)

    def _follow(
        self,
        thread: int,
        route: Ints,
        seats: tuple[int, ...],
        mode: int,
        factors: Floats,
        kept: Floats = _NOTHING_KEPT,
    ) -> None:
        follow_route(
            self.sides, self._checkdowns, self._scratches[thread], route, np.array(seats), mode, factors, kept
        )

    def _walk_in_parts(self, seat: int, mode: int, factors: Floats, kept: Floats) -> None:
        """One player's pass, with a return to Python at the ends of the first street."""
        own = self._reach_ends(seat, mode, NO_FACTORS) if self._estimator else None
        other = self._reach_ends(1 - seat, mode, factors)
        if self._pool:
            self._walk_in_threads(self._pool, seat, mode, factors)
        else:
            self._follow(0, self._route[1:-1], (seat,), mode, factors)
        estimator = self._running_estimator if mode == LEARN else self._estimator
        if estimator and own is not None and other is not None:
            added = np.ascontiguousarray(estimator(seat, own, other).T)
            _add_to_batches(added, 1 / self._unit, self.holdings[seat], self._scratches[0][0].values)
        self._follow(0, np.array([(LEAVE_AND_KEEP, 0, 0)]), (seat,), mode, factors, kept)

    def _reach_ends(self, seat: int, mode: int, factors: Floats) -> Floats | None:
        """Take a player's reach through the first street. An estimator needs it as [end, holding]."""
        self._follow(0, self._route[:1], (1 - seat,), mode, factors)
        if not self._estimator:
            return None
        reach = np.zeros((HOLDING_COUNT, len(self._scratches[0][0].onward), BATCH), np.float32)
        _read_batches(self._scratches[0][0].onward, self.holdings[seat], reach)
        return reach.reshape(HOLDING_COUNT, -1).T[: len(self.forests[0].onward)]

    def _walk_in_threads(self, pool: ThreadPoolExecutor, seat: int, mode: int, factors: Floats) -> None:
        """Each thread takes its share of the second stage's boards, and adds up its values apart."""
        total, *parts = (scratches[0].values for scratches in self._scratches)
        jobs = []
        try:
            for thread, part in enumerate(parts, 1):
                part.fill(0)
                jobs.append(pool.submit(self._follow, thread, self._shares[thread], (seat,), mode, factors))
            self._follow(0, self._shares[0], (seat,), mode, factors)
        finally:
            wait(jobs)  # even on Ctrl-C, so that nothing is still writing when the caller reads
        for job, part in zip(jobs, parts, strict=True):
            job.result()
            total += part

    def _visit(self, stage: int, board: int) -> list[Step]:
        if self.forests[stage].street == RIVER:
            return [(ENTER_RIVER, stage, board), (LEAVE, stage, board)]
        route = [(ENTER, stage, board), *[(CHECK_DOWN, 0, 0)] * (stage == 0)]
        if stage + 1 < len(self.boards):
            for child in np.flatnonzero(self.boards[stage + 1].parents == board).tolist():
                route += self._visit(stage + 1, child)
        return [*route, (LEAVE, stage, board)]

    def _share_of_route(self, thread: int, threads: int) -> Ints:
        boards = range(thread, len(self.boards[1].dealt), threads)
        steps = [step for board in boards for step in self._visit(1, board)]
        return np.array(steps + [(CHECK_DOWN, 0, 0)] * (thread == threads - 1))

    def _way_to(self, stage: int, board: int) -> list[Step]:
        route = self._visit(stage, board)
        for above in reversed(range(stage)):
            board = int(self.boards[above + 1].parents[board])
            route.insert(0, (ENTER, above, board))
        return route

    def _measure(self, board_counts: list[int], grouping: list[int], threads: int) -> Footprint:
        exact = slot_capacity([len(own) for own in self.holdings])
        floats, work = 0, 1e-6
        for forest, boards, groups in zip(self.forests, board_counts, grouping, strict=True):
            slots = [slot_capacity([groups or len(own)]) for own in self.holdings]
            entries = boards * (slots[0] * forest.sequences[0] + slots[1] * forest.sequences[1])
            scratch = max(slots) * (2 * len(forest.endings[0]) + forest.root_rows + BATCH)
            floats += 2 * entries + threads * scratch + 20 * boards * exact
            work += entries * _SEQUENCE_SECONDS + boards * forest.root_rows * exact * _ROOT_SECONDS
        if self.forests[0].street < RIVER:
            pairs = len(self.holdings[0]) * len(self.holdings[1])
            floats, work = floats + pairs, work + pairs * len(self.forests[0].endings[0]) * _PAIR_SECONDS
        return Footprint(4 * floats, work)

    def _make_side(self, stage: int, seat: int) -> Side:
        forest, seating = self.forests[stage], self.boards[stage].seatings[seat]
        shape = len(seating.sizes), -(-int(seating.sizes.max()) // BLOCK), forest.sequences[seat], BLOCK
        tables = [aligned_zeros(*shape) for _ in range(3)]  # untouched locks take no memory
        return Side(
            forest.decisions[seat], forest.endings[seat], forest.row_endings[seat], *seating[:6], *tables
        )

    def _make_scratches(self) -> tuple[Scratch, ...]:
        scratches = []
        for stage, (forest, boards) in enumerate(zip(self.forests, self.boards, strict=True)):
            slots, endings = boards.seatings[0].slots.shape[1], len(forest.endings[0])
            # Each batch's values overwrite the batch before it, which is spent but still in the cache.
            shared = aligned_zeros(endings // BATCH + 1, slots, BATCH)
            scratch = Scratch(
                roots=aligned_zeros(forest.root_rows // BATCH if stage else 0, slots, BATCH),
                flat=shared[1:],
                onward=aligned_zeros(endings // BATCH, slots, BATCH),
                values=shared[:-1],
                rows=aligned_zeros(forest.root_rows + max(forest.sequences), BLOCK),
                worth=aligned_zeros(
                    max(endings, *(int(rows.max()) for rows in forest.row_endings)) + 1, BLOCK
                ),
                tiles=aligned_zeros(2 * BATCH, BLOCK),
                sums=aligned_zeros(CARD_SUMS, BATCH),
            )
            scratches.append(scratch)
        return tuple(scratches + scratches[:1] * (STAGES - len(scratches)))


@kernel(_nrt=False)
def _read_batches(batches: Floats, holdings: Ints, by_holding: Floats) -> None:
    for slot, holding in enumerate(holdings):
        for batch in range(len(batches)):
            store(by_holding[holding], batch, load_batch(batches[batch], slot))


@kernel(_nrt=False)
def _add_to_batches(by_holding: Floats, scale: float, holdings: Ints, batches: Floats) -> None:
    for batch in range(len(batches)):
        for slot, holding in enumerate(holdings):
            source, target = by_holding[holding, batch * BATCH : (batch + 1) * BATCH], batches[batch, slot]
            for lane in range(len(source)):
                target[lane] += source[lane] * np.float32(scale)


def _boards_by_stage(forests: list[Forest], board: Cards, runouts: list[Cards] | None) -> list[list[Cards]]:
    if len(forests) == 1:
        return [[()]]
    runouts = runouts or all_runouts(board, ordered=len(forests) == STAGES)
    if len(forests) < STAGES:
        runouts = [tuple(sorted(runout)) for runout in runouts]
    lengths = [BOARD_SIZES[forest.street] - len(board) for forest in forests]
    return [sorted({runout[:length] for runout in runouts}) for length in lengths]
