"""Sit-and-go matches: sitting down at one, its review and export, and the record of wins."""
