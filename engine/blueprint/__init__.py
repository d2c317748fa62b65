"""The strategy learned by self-play: its abstraction, trainer and file."""
