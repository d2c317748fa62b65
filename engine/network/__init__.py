"""The value network: what later betting adds to each holding's equity, at the start of a street."""
