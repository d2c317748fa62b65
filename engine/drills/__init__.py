"""The poker of the trainer: finding spots, drawing hands, saying why, and the rating."""
