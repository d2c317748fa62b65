"""The sizes that players use before the flop, fitted to the depth."""

from engine.game.rules import Betting, can_raise, effective_stack, min_raise_to
from engine.kernel import portable

# Depths, in big blinds, that part the five sizes of each kind below. Sizes are multiples of the last bet.
_BANDS = (19, 31, 50, 80)
_OPENS, _OVER_A_LIMP = (2.0, 2.0, 2.0, 2.5, 2.5), (2.5, 3.0, 3.5, 4.0, 4.0)
_THREE_BETS = (2.5, 3.0, 3.0, 4.0, 4.4)
_LIMP_RERAISE, _LATER_RAISES = 3.0, 2.3
_MOST_RAISES = 4  # after which there is only all-in
_COMMITTED = 0.35  # of the stack; a larger raise could not be folded, so it might as well be all-in


@portable
def raise_by_multiple(betting: Betting, multiple: float) -> int:
    """A multiple of the last bet, to the half big blind. 0 where only all-in makes sense."""
    half = betting.big_blind // 2
    action = max(round(multiple * betting.bets[1 - betting.actor] / half) * half, min_raise_to(betting))
    is_sensible = betting.raises < _MOST_RAISES and action <= _COMMITTED * effective_stack(betting)
    return action if is_sensible and can_raise(betting) else 0


@portable
def usual_raise(betting: Betting) -> int:
    """The one size that Bluffr raises to, short of all-in, or 0."""
    depth = effective_stack(betting) / betting.big_blind
    band = 0
    for edge in _BANDS:
        band += depth >= edge
    if betting.raises == 0:
        return raise_by_multiple(betting, _OVER_A_LIMP[band] if betting.moves else _OPENS[band])
    if betting.raises == 1:
        return raise_by_multiple(betting, _THREE_BETS[band] if betting.moves == 1 else _LIMP_RERAISE)
    return raise_by_multiple(betting, _LATER_RAISES)
