"""Hand histories as text, in and out."""
