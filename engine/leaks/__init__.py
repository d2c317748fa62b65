"""What a player's habits cost against a best response, and what that response is."""
