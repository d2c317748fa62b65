"""A client for Slumbot's public API."""
