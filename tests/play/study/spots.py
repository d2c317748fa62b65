"""Spots as the study form takes them."""

# The nuts or air against a bluff-catcher. Betting the pot, a third of bets are bluffs and half are called.
POLARISED = {
    "board": "Ks 9s 5d 2c 2h",
    "pot": "10",
    "stack": "10",
    "oop_range": "KK, 43o",
    "ip_range": "QQ",
    "bets": "25, 50%, all in",
    "raises": "",
    "max_bets": "1",
    "keep_bets": "1",
    "keep_raises": "1",
    "simplify": "both",
    "accuracy": "0.05",
}
TURN = POLARISED | {
    "board": "Ks 9s 5d 2c",
    "stack": "40",
    "oop_range": "KK, 87s",
    "ip_range": "QQ, AKs",
    "bets": "50, 100",
    "accuracy": "1",
}
