"""How Bluffr would beat a player or one of their opponents, and seating that opponent to spar with."""
