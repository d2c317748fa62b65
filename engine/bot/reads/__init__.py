"""What Bluffr learns about one opponent, and how that bends its mix."""
