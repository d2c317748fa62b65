"""Betting rules, the fair view, bet menus and trees."""
