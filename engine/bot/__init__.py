"""Bluffr itself: its answer, dials and reads."""
