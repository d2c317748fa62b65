"""The five styles that can be chosen at the table, and that Reggie learns from."""

from dataclasses import dataclass

from engine.opponents.styles import STYLES, Style


@dataclass(frozen=True)
class Personality:
    key: str  # stored with each hand, so it never changes
    name: str
    description: str
    style: Style


def _personality(style_name: str, name: str, description: str) -> Personality:
    return Personality(style_name, name, description, STYLES[style_name])


PERSONALITIES = {
    personality.key: personality
    for personality in (
        _personality("calling-station", "Calling Carl", "A calling station. He came to see your cards."),
        _personality("maniac", "Maniac Mo", "A maniac. She bets big and raises often, with anything."),
        _personality("balanced", "Steady Stella", "A disciplined regular. She bluffs enough and no more."),
        _personality("nit", "Nitty Ned", "A nit. He waits for good cards, and his bets mean them."),
        _personality("trapper", "Trapper Tess", "A trapper. She is quietest with her best hands."),
    )
}
