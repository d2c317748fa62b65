"""Matches, and the statistics that say who won."""
