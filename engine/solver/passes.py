"""The two passes over a stage's tree: down for one player's reach, and up for the other's values.

Both take one block of holdings through the whole tree, so that tables stream through memory in order and
everything else stays in the nearest cache. The words and shapes are those of `tables`.
"""

from engine.arrays import Floats
from engine.kernel import inlined
from engine.lanes import (
    BATCH,
    BLOCK,
    Lanes,
    batches_to_blocks,
    blocks_to_batches,
    exceeds,
    fill_block,
    larger,
    load_block,
    prefetch_block,
    smaller,
    store,
)
from engine.solver.tables import FOLLOW, LEARN, RESPOND_UNLOCKED, Pass, Scratch, Side

# In the average, a holding counts as arriving at least this often. Without it, a holding that stopped
# coming to a node would keep the random mix of the first iterations there.
LEAST_REACH = 1e-4
_TINY = 1e-30  # a regret that counts as none; also keeps halved regrets clear of slow subnormal numbers


@inlined
def match_regrets(table: Floats, first: int, actions: int) -> tuple[Lanes, Lanes]:
    """The `scale` and `even` that make `larger(entry, 0) * scale + even` a mix of the entries."""
    total = fill_block(0)
    for entry in range(first, first + actions):
        total += larger(load_block(table, entry), 0)
    decided = exceeds(total, _TINY)
    return decided / larger(total, _TINY), (1 - decided) * (1 / actions)


@inlined
def unlocked_share(locks: Floats, first: int, actions: int) -> Lanes:
    share = fill_block(1)
    for entry in range(first, first + actions):
        share -= load_block(locks, entry)
    return larger(share, 0)


@inlined
def spread_reach(side: Side, board: int, scratch: Scratch, walk: Pass) -> None:
    """Take a player's reach from the roots to the endings, and add their mix to the average."""
    rows, tiles, stride = scratch.rows, scratch.tiles, scratch.flat.shape[1]
    table = side.regrets if walk.mode == LEARN else side.average
    _, blocks, sequences, _ = table.shape
    root_rows = len(side.row_endings) - sequences
    for block in range((side.sizes[board] + BLOCK - 1) // BLOCK):
        weights = load_block(side.weights[board], block)
        store(rows, 0, weights)  # the first stage has no batch of roots
        for batch in range(len(scratch.roots)):
            batches_to_blocks(scratch.roots, batch * stride + block * BLOCK, rows, batch * BATCH)

        base = (board * blocks + block) * sequences
        for decision in side.decisions:
            first, actions = base + decision.first, decision.actions
            to_row = root_rows - base
            scale, even = match_regrets(table, first, actions)
            reach = load_block(rows, decision.row)
            weight = larger(reach, weights * LEAST_REACH) * walk.weight
            free = reach * unlocked_share(side.locks, first, actions) if decision.locked else reach
            for entry in range(first, first + actions):
                mix = larger(load_block(table, entry), 0) * scale + even
                prefetch_block(table, entry + sequences)
                if walk.weight:
                    prefetch_block(side.average, entry + sequences)
                    store(side.average, entry, load_block(side.average, entry) + weight * mix)
                onward = free * mix
                if decision.locked:
                    onward += reach * load_block(side.locks, entry)
                store(rows, entry + to_row, onward)

        for batch in range(len(scratch.flat)):
            for lane in range(BATCH):
                ending = side.endings[batch * BATCH + lane]
                call = load_block(rows, ending["call_row"])
                flat = load_block(rows, ending["fold_row"]) * ending["on_fold"] + call * ending["on_call"]
                store(tiles, lane, flat + load_block(rows, ending["arrival_row"]) * ending["on_arrival"])
                store(tiles, BATCH + lane, call * ending["onward"])
            blocks_to_batches(tiles, 0, scratch.flat, batch * stride + block * BLOCK)
            blocks_to_batches(tiles, BATCH, scratch.onward, batch * stride + block * BLOCK)


@inlined
def gather_values(side: Side, board: int, scratch: Scratch, walk: Pass, kept: Floats) -> None:
    """Take a player's values from the endings to the roots, and update their regrets.

    `kept` is [block, ending, BLOCK] for a copy of every value, or empty.
    """
    worth, stride, row_endings = scratch.worth, scratch.values.shape[1], side.row_endings
    table = side.regrets if walk.mode == LEARN else side.average
    _, blocks, sequences, _ = table.shape
    root_rows = len(row_endings) - sequences
    for block in range((side.sizes[board] + BLOCK - 1) // BLOCK):
        for batch in range(len(scratch.values)):
            batches_to_blocks(scratch.values, batch * stride + block * BLOCK, worth, batch * BATCH)
        for spare in range(len(scratch.values) * BATCH, len(worth)):
            store(worth, spare, fill_block(0))

        base = (board * blocks + block) * sequences
        for decision in side.decisions[::-1]:
            first, actions = base + decision.first, decision.actions
            endings = row_endings[root_rows + decision.first :]
            if walk.mode in (LEARN, FOLLOW):
                scale, even = match_regrets(table, first, actions)
                value = fill_block(0)
                for action in range(actions):
                    mix = larger(load_block(table, first + action), 0) * scale + even
                    value += mix * load_block(worth, endings[action])
                    prefetch_block(table, first + action + sequences)
            else:
                value = load_block(worth, endings[0])
                for action in range(1, actions):
                    value = larger(value, load_block(worth, endings[action]))
            if walk.mode == LEARN:
                baseline = value + _TINY
                for action in range(actions):
                    past = load_block(table, first + action)
                    regret = load_block(worth, endings[action]) - baseline
                    regret += larger(past, 0) * walk.keep_positive
                    store(table, first + action, regret + smaller(past, 0) * walk.keep_negative)
            if decision.locked and walk.mode != RESPOND_UNLOCKED:
                value *= unlocked_share(side.locks, first, actions)
                for action in range(actions):
                    value += load_block(side.locks, first + action) * load_block(worth, endings[action])
            store(worth, decision.ending, load_block(worth, decision.ending) + value)

        for batch in range(len(scratch.roots)):
            for lane in range(BATCH):
                store(scratch.tiles, lane, load_block(worth, row_endings[batch * BATCH + lane]))
            blocks_to_batches(scratch.tiles, 0, scratch.roots, batch * stride + block * BLOCK)
        if len(kept):
            for ending in range(len(worth)):
                store(kept, block * len(worth) + ending, load_block(worth, ending))
