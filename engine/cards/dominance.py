"""Which starting hands are plainly at least as good as which."""

import numpy as np

from engine.cards.holdings import STARTING_HAND_COUNT

_ROWS, _COLUMNS = np.divmod(np.arange(STARTING_HAND_COUNT), 13)
# Ranks, and then 0 for offsuit, 1 for suited and 2 for a pair.
_MERITS = np.column_stack(
    [
        -np.minimum(_ROWS, _COLUMNS),
        -np.maximum(_ROWS, _COLUMNS),
        (_ROWS <= _COLUMNS) + 1 * (_ROWS == _COLUMNS),
    ]
)

# [starting hand, other]: neither of its cards is lower, and it is suited or paired if the other is
DOMINATES = (_MERITS[:, None] >= _MERITS).all(axis=2)
