"""Who is playing: guests, accounts, and what belongs to each."""
