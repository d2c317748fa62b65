"""The deck, the evaluator, ranges and equity."""
