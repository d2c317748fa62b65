"""Making what the preflop needs, its leaves and its book, and showing it as charts."""
