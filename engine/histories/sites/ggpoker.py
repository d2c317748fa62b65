"""GGPoker's text, from PokerCraft. It is PokerStars' but for the header, its fees and its way to cash out."""

from functools import partial

from engine.histories.blocks import HandFormat
from engine.histories.sites.pokerstars import header_pattern, read_hand

_HEADER = header_pattern("Poker Hand #", r"(?<!CoinPoker Hand #)\w+:")

FORMATS = (HandFormat("Poker Hand #", _HEADER, partial(read_hand, site="GGPoker")),)
