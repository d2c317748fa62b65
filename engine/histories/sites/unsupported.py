"""Recognises the formats that are not supported, so that a refusal can name them."""

import re

SUPPORTED = (
    "PokerStars, GGPoker, Winamax, 888poker, partypoker, iPoker, the Winning network, Ignition, PHH or ACPC"
)

_NOT_IN_ENGLISH = "PokerStars"
_SIGNATURES = {
    "Full Tilt Poker": r"Full ?Tilt ?Poker Game #",
    "iPoker's text export": r"GAME #\d+",
    "Unibet": r"Unibet Hand #|Game #\d+: Table .{0,99} No Limit Hold",
    "CoinPoker": r"CoinPoker Hand #",
    "PokerBros": r"PokerBros Hand #",
    "PPPoker": r"PPPoker Hand #",
    "Run It Once": r"Run It Once Poker Hand #",
    "Betfair": r"\*{5} Betfair Poker Hand History",
    "Poker Now": r"entry,at,order",
    "Ongame": r"\*{1,9} History for hand ",
    "Absolute Poker": r"Stage #\w+:",
    "Merge": r"<description type=\"Holdem",
    "Microgaming": r"<Game hhversion",
    "Open Hand History": r"\{? {0,9}\"ohh\" ?:",
    _NOT_IN_ENGLISH: r"(?:(?:Mano|Main|Mão|Раздача|Partida|Partie|Rozdanie) .{0,30}PokerStars"
    r"|PokerStars[ -](?:Zoom[ -])?(?:\w+ (?:Nr\.|n[.°º])|(?!Hand|Game|Zoom|Tournament)\w+ [#№]))",
}
HEADER = re.compile(
    "^(?:" + "|".join(f"({signature})" for signature in _SIGNATURES.values()) + ")", re.MULTILINE
)


def reason(header: re.Match[str]) -> str:
    site = list(_SIGNATURES)[(header.lastindex or 0) - 1]
    if site == _NOT_IN_ENGLISH:
        return "the PokerStars history is not in English: have the client save its histories in English"
    return f"the format of {site} is not supported: use {SUPPORTED}"
