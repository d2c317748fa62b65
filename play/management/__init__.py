"""Commands for `bluffr manage`."""
