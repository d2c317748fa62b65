"""Following real betting through the blueprint's lines.

Each street starts afresh from the real stack-to-pot ratio, and each bet is measured against the real pot, so
a translation error never outlives its street.
"""

from typing import NamedTuple

from engine.arrays import Ints
from engine.blueprint.lines import CALL_SLOT, FIRST_SIZE_SLOT, ROOT, Lines, slot_action, stack_band
from engine.blueprint.memory import street_ending
from engine.game.dice import roll
from engine.game.rules import CALL, Betting, all_in_to, apply, is_over, pot_fraction
from engine.kernel import kernel, portable

_FIRST_ROLL = 1 << 20  # far from the rolls that choose actions


class Place(NamedTuple):
    """Where the real betting stands in the blueprint."""

    band: int
    past: int  # how the earlier streets ended
    line: int  # whose mix answers the present decision
    trunk: int  # from which a raise goes on; not `line` when a bet was read as an all-in but is not one
    ignores_bet: bool  # the bet was so small that it was read as a check, so nobody folds to it


@portable
def chance_of_smaller(smaller: float, size: float, larger: float) -> float:
    """The pseudo-harmonic mapping of Ganzfried and Sandholm. All three are fractions of the pot."""
    return (larger - size) * (1 + smaller) / ((larger - smaller) * (1 + size))


@kernel(_nrt=False)
def start_place(lines: Lines, street_start: Betting, past: int) -> Place:
    return Place(stack_band(lines, street_start), past, ROOT, ROOT, False)


@kernel(_nrt=False)
def follow(lines: Lines, place: Place, before: Betting, action: int, seed: int, number: int) -> Place:
    """The place after the hand's `number`th action. The hand's seed draws each bet's translation once."""
    after = apply(before, action)
    if is_over(after):
        return place
    if after.street != before.street:
        return start_place(lines, after, place.past + street_ending(before))
    trunk = place.trunk
    if action == CALL:
        checked = lines.children[trunk, CALL_SLOT]
        return Place(place.band, place.past, checked, checked, False)

    if lines.widths[trunk] == FIRST_SIZE_SLOT:
        # A raise past the blueprint's cap is read as the same player's previous raise again.
        trunk = lines.parents[lines.parents[trunk]]
    all_in = lines.widths[trunk] - 1
    smaller, larger = CALL_SLOT, all_in
    if action < all_in_to(before):
        while slot_action(lines, trunk, smaller + 1, before) <= action:
            smaller += 1
        larger = smaller + 1
        while larger < all_in and slot_action(lines, trunk, larger + 1, before) == slot_action(
            lines, trunk, larger, before
        ):
            larger += 1
    low = 0.0 if smaller == CALL_SLOT else pot_fraction(before, slot_action(lines, trunk, smaller, before))
    high = pot_fraction(before, slot_action(lines, trunk, larger, before))
    rounds_down = roll(seed, _FIRST_ROLL + number) < chance_of_smaller(
        low, pot_fraction(before, action), high
    )

    slot = smaller if rounds_down and smaller != CALL_SLOT else larger
    onward = max(smaller, FIRST_SIZE_SLOT) if slot == all_in else slot
    return Place(
        place.band,
        place.past,
        lines.children[trunk, slot],
        lines.children[trunk, onward],
        rounds_down and smaller == CALL_SLOT,
    )


@kernel(_nrt=False)
def find_place(lines: Lines, betting: Betting, history: Ints, seed: int) -> Place:
    """The place after these actions from the start of a hand."""
    place = start_place(lines, betting, 0)
    for number in range(len(history)):
        place = follow(lines, place, betting, history[number], seed, number)
        betting = apply(betting, history[number])
    return place
