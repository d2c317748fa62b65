"""Solving the real street at decision time."""
