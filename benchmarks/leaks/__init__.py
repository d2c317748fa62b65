"""How well a player is modelled, and how honestly their leaks are priced."""
