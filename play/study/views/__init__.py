"""The study pages, and the routes that their scripts call."""
