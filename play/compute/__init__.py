"""Who computes now, and where. Features import it; it imports none of them."""
