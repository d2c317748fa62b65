"""Solved nodes, to and from their rows."""

import zlib
from typing import Any

import numpy as np

from engine.cards.holdings import HOLDING_COUNT
from engine.game.mix import RangeMix
from engine.game.size_text import size_entry
from engine.game.tree import Line
from engine.search.study import SolvedNode
from engine.solver.subsets import SizeComparison
from play.study.models import Strategy, Study, StudyNode

_STORED = np.dtype("<f2")  # three digits, with values counted in starting pots


def line_key(line: Line) -> str:
    return ",".join(map(str, line))


def pack_node(study: Study, strategy: Strategy, line: Line, node: SolvedNode, pot: int) -> StudyNode:
    rows = np.vstack([node.mix.probabilities, node.action_values / pot, node.waiting_values / pot])
    return StudyNode(
        study=study,
        strategy=strategy,
        line=line_key(line),
        actions=node.mix.actions,
        numbers=zlib.compress(rows.astype(_STORED).tobytes(), 1),
        sizing=_describe(node.comparison) if node.comparison else None,
    )


def load_node(study: Study, strategy: Strategy, line: Line, pot: int) -> SolvedNode:
    row = StudyNode.objects.get(study=study, strategy=strategy, line=line_key(line))
    rows = np.frombuffer(zlib.decompress(row.numbers), _STORED).reshape(-1, HOLDING_COUNT).astype(np.float32)
    count = len(row.actions)
    return SolvedNode(RangeMix(tuple(row.actions), rows[:count]), pot * rows[count:-1], pot * rows[-1])


def load_sizing(study: Study, line: Line) -> Any:
    """What each choice of sizes costs at a node, if the simplified strategy passes through it."""
    found = StudyNode.objects.filter(study=study, strategy=Strategy.SIMPLIFIED, line=line_key(line))
    return found.values_list("sizing", flat=True).first()


def _describe(comparison: SizeComparison) -> dict[str, Any]:
    subsets = [
        {
            "sizes": list(map(size_entry, subset.sizes)),
            "loss": subset.ev_loss,
            "tied": comparison.is_tied(subset),
        }
        for subset in comparison.subsets
    ]
    accuracy = max(comparison.accuracy, *(subset.accuracy for subset in comparison.subsets))
    return {"subsets": subsets, "accuracy": accuracy}
