"""The solver's one entry into compiled code: follow a route through the stages and their boards."""

from engine.arrays import Floats, Ints
from engine.kernel import inlined, kernel
from engine.lanes import fill_batch, load_batch, store
from engine.solver.checkdown import Checkdown, add_checkdowns
from engine.solver.endings import settle_folds, settle_river
from engine.solver.passes import gather_values, spread_reach
from engine.solver.tables import LEARN, Pass, Records, Scratch, Side

# The moves of a route. A board is entered, then the boards below it are visited, and then it is left.
ENTER, ENTER_RIVER, CHECK_DOWN, LEAVE, LEAVE_AND_KEEP = range(5)


@inlined
def hand_down(links: Records, onward: Floats, roots: Floats) -> None:
    """Deal a board: the reach that goes on from the stage before becomes the reach at the roots."""
    for batch in range(len(roots)):
        source, target = onward[batch], roots[batch]
        for slot in range(len(target)):
            store(target, slot, fill_batch(0))
        for index in range(len(links)):
            slot, scale = links[index]["slot"], links[index]["scale"]
            store(target, slot, load_batch(target, slot) + load_batch(source, index) * scale)


@inlined
def hand_up(links: Records, roots: Floats, values: Floats) -> None:
    """Add the values at a board's roots to those of the endings that lead to it."""
    for batch in range(len(roots)):
        source, target = roots[batch], values[batch]
        for index in range(len(links)):
            slot, scale = links[index]["slot"], links[index]["scale"]
            store(target, index, load_batch(target, index) + load_batch(source, slot) * scale)


@inlined
def share_values(orbits: Records, size: int, values: Floats) -> None:
    """Give like holdings their mean value. That stands for the cards that were not dealt."""
    for batch in range(len(values)):
        own = values[batch]
        for slot in range(size):
            leader = orbits[slot].leader
            if leader != slot:
                store(own, leader, load_batch(own, leader) + load_batch(own, slot))
        for slot in range(size - 1, -1, -1):
            orbit = orbits[slot]
            store(own, slot, load_batch(own, orbit.leader) * orbit.share)


@kernel(_nrt=False)
def follow_route(
    sides: tuple[Side, ...],
    checkdowns: tuple[Checkdown, ...],
    scratches: tuple[Scratch, ...],
    route: Ints,
    seats: Ints,
    mode: int,
    factors: Floats,
    kept: Floats,
) -> None:
    """For each row of `factors`, and each of `seats` in turn, follow the route for that player's values.

    `sides` is [2 * stage + seat], and `route` is [step, 3]: the move, the stage and the board.
    """
    for iteration in range(len(factors)):
        walk = Pass(mode, factors[iteration, 0], factors[iteration, 1], factors[iteration, 2])
        for seat in seats:
            index = 0
            while index < len(route):
                # Picking from a tuple copies every array's header, so it is done once for a run of boards.
                stage = route[index, 1]
                side, other = sides[2 * stage + seat], sides[2 * stage + 1 - seat]
                scratch, before = scratches[stage], scratches[max(stage - 1, 0)]
                while index < len(route) and route[index, 1] == stage:
                    move, board = route[index, 0], route[index, 2]
                    if move <= ENTER_RIVER:
                        hand_down(other.links[board], before.onward, scratch.roots)
                        spread_reach(other, board, scratch, walk)
                        if move == ENTER_RIVER:
                            settle_river(side, other, board, scratch)
                        else:
                            settle_folds(side, other, board, scratch)
                    elif move == CHECK_DOWN:
                        add_checkdowns(checkdowns[seat], scratch, mode != LEARN)
                    else:
                        share_values(side.orbits[board], int(side.sharing[board]), scratch.values)
                        gather_values(
                            side, board, scratch, walk, kept[: len(kept) * (move == LEAVE_AND_KEEP)]
                        )
                        hand_up(side.links[board], scratch.roots, before.values)
                    index += 1
