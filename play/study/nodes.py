"""Solved nodes, to and from their rows."""

import zlib
from typing import Any

import numpy as np

from engine.cards.holdings import HOLDING_COUNT
from engine.game.mix import RangeMix
from engine.game.rules import Betting, all_in_to
from engine.game.size_text import parse_size, size_entry
from engine.game.sizes import sized_action
from engine.game.tree import Line
from engine.search.study import SolvedNode, StudySolution
from engine.solver.subsets import SizeComparison
from play.study.models import SolveKind, Study, StudyNode

_STORED = np.dtype("<f2")  # three digits, with values counted in starting pots


def line_key(line: Line) -> str:
    return ",".join(map(str, line))


def pack_node(study: Study, strategy: SolveKind, line: Line, node: SolvedNode, pot: int) -> StudyNode:
    rows = np.vstack([node.mix.probabilities, node.action_values / pot, node.waiting_values / pot])
    return StudyNode(
        study=study,
        strategy=strategy,
        line=line_key(line),
        actions=node.mix.actions,
        numbers=zlib.compress(rows.astype(_STORED).tobytes(), 1),
        sizing=_describe(node.comparison) if node.comparison else None,
    )


def load_node(study: Study, strategy: SolveKind, line: Line, pot: int) -> SolvedNode:
    return _unpack(StudyNode.objects.get(study=study, strategy=strategy, line=line_key(line)), pot)


def load_solution(study: Study, strategy: SolveKind, pot: int) -> StudySolution:
    rows, result = StudyNode.objects.filter(study=study, strategy=strategy), study.results[strategy]
    nodes = {tuple(map(int, filter(None, row.line.split(",")))): _unpack(row, pot) for row in rows}
    return StudySolution(nodes, *(result[name] for name in StudySolution._fields[1:]))


def _unpack(row: StudyNode, pot: int) -> SolvedNode:
    rows = np.frombuffer(zlib.decompress(row.numbers), _STORED).reshape(-1, HOLDING_COUNT).astype(np.float32)
    count = len(row.actions)
    return SolvedNode(RangeMix(tuple(row.actions), rows[:count]), pot * rows[count:-1], pot * rows[-1])


def load_sizing(study: Study, line: Line, betting: Betting) -> Any:
    """What each choice of sizes costs at a node, if the simplified strategy passes through it.

    Sizes that come to the same chips are one choice.
    """
    found = StudyNode.objects.filter(study=study, strategy=SolveKind.SIMPLIFIED, line=line_key(line))
    if not (sizing := found.values_list("sizing", flat=True).first()):
        return None
    distinct: dict[frozenset[int], Any] = {}
    for subset in sizing["subsets"]:
        chips = {sized_action(betting, parse_size(str(entry))): entry for entry in subset["sizes"]}
        named = ["all-in" if action == all_in_to(betting) else entry for action, entry in chips.items()]
        distinct.setdefault(frozenset(chips), subset | {"sizes": named})
    return sizing | {"subsets": list(distinct.values())}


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
