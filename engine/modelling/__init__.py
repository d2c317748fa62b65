"""A model of one player: how they stray from Bluffr's own strategy, fitted to their hands."""
