"""Poker, with no Django in it."""
