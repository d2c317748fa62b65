"""Range-against-range CFR."""
