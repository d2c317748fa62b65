"""Cards and amounts in templates, drawn as static/js/cards.js and format.js draw them."""

from django import template
from django.utils.html import format_html, format_html_join

from engine.cards.deck import format_card, parse_cards
from engine.game.words import format_big_blinds

register = template.Library()

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
_CARD = '<span class="inline-card suit-{}" role="img" aria-label="{} of {}">{}</span>'


@register.simple_tag
def cards(text: str | None) -> str:
    """Two cards are a holding, which is written with the higher first."""
    dealt = parse_cards(text or "")
    ordered = sorted(dealt, reverse=True) if len(dealt) == 2 else dealt
    names = [(name[0], name[1]) for name in map(format_card, ordered)]
    faces = (
        (suit, _RANK_NAMES.get(rank, rank), _SUIT_NAMES[suit], rank.replace("T", "10"))
        for rank, suit in names
    )
    return format_html('<span class="inline-cards">{}</span>', format_html_join("", _CARD, faces))


@register.filter
def big_blinds(chips: float) -> str:
    return format_big_blinds(chips)


@register.filter
def signed_big_blinds(chips: float) -> str:
    whole = round(chips)
    return _sign(whole) + format_big_blinds(abs(whole))


@register.filter
def signed(number: float, places: int = 0) -> str:
    rounded = round(number, places)
    return f"{_sign(rounded)}{abs(rounded):,.{places}f}"


@register.filter
def signed_money(amount: float, currency: str) -> str:
    cents = round(amount, 2)
    return f"{_sign(cents)}{currency}{abs(cents):,.2f}"


def _sign(number: float) -> str:
    return "+" if number > 0 else "−" if number < 0 else ""
