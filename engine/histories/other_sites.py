"""Recognises the formats that are not supported, so that a refusal can name them."""

import re

_SIGNATURES = {
    "GGPoker": r"Poker Hand #\w+:",
    "888poker": r"\*+ (888(poker|\.\w+)|Pacific|Cassava|LuckyAcePoker\S*) .*Hand History|#Game No :",
    "partypoker": r"\*+ Hand History [Ff]or Game|Game #\d+ starts\.",
    "Winamax": r"Winamax Poker - ",
    "Full Tilt Poker": r"Full ?Tilt ?Poker Game #",
    "iPoker": r"(<\?xml[^>]*>\s*)?<session sessioncode|<game gamecode|GAME #\d+",
    "Ignition, Bovada or Bodog": r"(Ignition|Bovada|Bodog)\S* Hand #",
    "Winning Poker Network (Americas Cardroom)": r"Game started at:|(Game )?Hand #\d+ - .*Holdem",
    "Unibet": r"Unibet Hand #|Game #\d+: Table .* No Limit Hold",
    "CoinPoker": r"CoinPoker Hand #",
    "PokerBros": r"PokerBros Hand #",
    "PPPoker": r"PPPoker Hand #",
    "Poker Now": r"entry,at,order",
    "Ongame": r"\*+ History for hand ",
    "Absolute Poker": r"Stage #\w+:",
    "Merge": r"<description type=\"Holdem",
    "Microgaming": r"<Game hhversion",
    "Open Hand History": r"\{?\s*\"ohh\"\s*:",
    "non-English PokerStars": r"(Mano|Main|Mão|Раздача|Partida) .{0,20}PokerStars|PokerStars[ -]\w+ (Nr|n)\.",
}
_PATTERNS = {site: re.compile(signature) for site, signature in _SIGNATURES.items()}


def other_site(line: str) -> str | None:
    return next((site for site, pattern in _PATTERNS.items() if pattern.match(line[:200])), None)
