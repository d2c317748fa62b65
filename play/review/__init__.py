"""Hand review: the list, the replayer, grades, results, import and export."""
