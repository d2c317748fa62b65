"""One true sentence on why a hand plays as it does. Every figure in it is the lesson's own."""

from engine.drills.lesson import Lesson
from engine.drills.phrases import LEVEL, HandFacts, beside, percent
from engine.game.rules import (
    CALL,
    FOLD,
    PREFLOP,
    RIVER,
    all_in_to,
    apply,
    is_over,
    pot_after_call,
    pot_fraction,
    to_call,
)
from engine.solver.forest import live_pot

_ALWAYS, _MOSTLY = 0.9, 0.6  # shares of a hand's mix
_WHOLE_RANGE = 0.95
_SELDOM = 0.1
_STRONG = 0.8  # the share of its own range that a hand is above, from which one asks why it does not raise
_BLOCKING = 0.06  # how much more of one part of a range than of the other a blocker removes
_BLOCK_BET = 0.4  # of the pot, at most
# Equities.
_AHEAD = 0.55  # when called, from which a bet is for value
_LIVE = 0.2  # when called, from which a bluff is a semi-bluff
_SHOWDOWN_VALUE = 0.35
_NEAR = 0.1  # further from the price, neither later betting nor blockers need a word


def explain(lesson: Lesson, holding: int, played: int) -> str:
    """Why the advised action is right and, where that is another matter, why the played one is not."""
    facts = HandFacts(lesson, holding)
    if facts.advised > CALL and played > CALL and facts.losses[played]:
        return _wrong_size(facts, played)
    if facts.advised > CALL:
        return f"{_verdict(facts)}: {_why_bet(facts)}."
    sizes = [action for action in lesson.actions if action > CALL]
    rival = played if played > CALL else max(sizes, key=facts.values.__getitem__, default=CALL)
    reason = _why_fold_or_call(facts, played, rival) if to_call(facts.betting) else _why_check(facts, rival)
    return f"{_verdict(facts)}: {reason}."


def _verdict(facts: HandFacts) -> str:
    """By the mix, leaving out any part of it that the values do not bear out."""
    shares = dict.fromkeys(map(facts.word, facts.chances), 0.0)
    for action, chance in facts.chances.items():
        shares[facts.word(action)] += chance * (not facts.losses[action])
    word, total = facts.word(facts.advised), sum(shares.values())
    share = shares.pop(word)
    if share >= _ALWAYS * total:
        return word.capitalize()
    if share >= _MOSTLY * total:
        return f"Mostly {word}"
    return f"{word.capitalize()} or {max(shares, key=shares.__getitem__)}"


def _against_a_bet(facts: HandFacts, size: int) -> str:
    return f"{facts.name(size)}, which {facts.effect(size)}, {facts.worth(size)}"


# Folding and calling


def _why_fold_or_call(facts: HandFacts, played: int, rival: int) -> str:
    """`rival` is the raise to set against it, if there is one."""
    if CALL not in facts.values:
        return f"{facts.standing()}; {_against_a_bet(facts, rival)}"
    is_strong = facts.share_below >= _STRONG or (not facts.betting.raises and facts.equity > 0.5)
    if is_strong and not facts.betting.raises and rival > CALL:
        return f"{facts.standing()}; {_against_a_bet(facts, rival)}"  # the price of a limp is no question
    if rival > CALL and (played > CALL or (is_strong and played != FOLD)):
        return f"{_price(facts)}; {_against_a_bet(facts, rival)}"
    return _price(facts) + _blockers(facts)


def _price(facts: HandFacts) -> str:
    betting, equity, has = facts.betting, facts.equity, facts.has_equity()
    pot = pot_after_call(betting) - facts.lesson.spot.rake.taken(pot_after_call(betting))
    needed = to_call(betting) / pot
    price = f"the {percent(needed)} that a {facts.word(CALL)} needs"
    if is_over(apply(betting, CALL)):
        side = beside(equity, needed)
        if side == "about" and percent(equity) != percent(needed):
            side = "just over" if equity > needed else "just short of"
        return f"{has}, {side} {price}"

    realised = (
        needed + facts.values[CALL] / pot
    )  # the equity that would be worth as much with no more betting
    side = beside(realised, needed)
    if side == "about" and (facts.losses[FOLD] or facts.losses[CALL]):
        side = "just over" if realised > needed else "just short of"
    if equity < needed - LEVEL and realised < needed:
        return f"{has}, short of {price}, and later betting does not make up the gap"
    if realised < equity - LEVEL and realised < needed + _NEAR:
        kept = percent(realised) if realised > 0.01 else "next to nothing"
        side = "still more than" if side == "more than" else side
        return f"{has}, but with betting still to come its realised equity is {kept}, {side} {price}"
    if realised > equity + LEVEL and equity < needed + _NEAR:
        return f"{has}, and later betting lifts its realised equity to {percent(realised)}, {side} {price}"
    return f"{has}, {side} {price}"


def _blockers(facts: HandFacts) -> str:
    """What a river bluff-catcher removes from the range that it faces, if that argues the same way."""
    if facts.betting.street != RIVER or abs(facts.values[CALL]) > _NEAR * pot_after_call(facts.betting):
        return ""
    better, worse = facts.blocked()
    parts = [f"{percent(better)} of the hands that beat it", f"{percent(worse)} of the hands that it beats"]
    if facts.advised == CALL and better - worse >= _BLOCKING:
        return f"; it blocks {parts[0]}, and {parts[1]}"
    if facts.advised == FOLD and worse - better >= _BLOCKING:
        return f"; it blocks {parts[1]}, and {parts[0]}"
    return ""


# Betting and raising


def _why_bet(facts: HandFacts) -> str:
    size, street, hand = facts.advised, facts.betting.street, facts.hand
    name, called, equity = facts.name(size), facts.called[size], percent(facts.equity)
    if street == PREFLOP or facts.folds[size] >= _WHOLE_RANGE:
        return f"{facts.standing()}; {name} {facts.effect(size)}"
    if called >= _AHEAD:
        return (
            f"{hand} is {facts.place()} and {facts.word(size)}s for value, "
            f"with {percent(called)} equity against the hands that do not fold to {name}"
        )
    if facts.equity >= (_SHOWDOWN_VALUE if street == RIVER else 0.5):
        if street == RIVER and facts.acts_first and pot_fraction(facts.betting, size) <= _BLOCK_BET:
            return (
                f"{hand} makes a block bet, with {percent(called)} equity against the hands that do not fold "
                f"to {name}, while a check faces a bet {percent(facts.raises[CALL])} of the time"
            )
        return f"{facts.standing()}; {name} {facts.effect(size)}"
    if street == RIVER:
        return f"{facts.showdowns('only ')}, so it is a bluff; {_river_bluff(facts, size)}"
    folds = f"{name} folds out {percent(facts.folds[size])} of Bluffr's range"
    if called >= _LIVE:
        rest = f"it has {percent(called)} against the rest"
        return f"{hand} is a semi-bluff, with {equity} equity; {folds}, and {rest}"
    return f"{hand} is a bluff, with {equity} equity and {facts.place()}; {folds} at once"


def _river_bluff(facts: HandFacts, size: int) -> str:
    """Folds are all that it can win."""
    betting, lesson, folds = facts.betting, facts.lesson, facts.folds[size]
    risk = min(size, all_in_to(betting)) - betting.bets[betting.actor]
    needed = risk / (risk + live_pot(betting))
    usual = float(lesson.folds[lesson.actions.index(size)] @ lesson.likelihoods)
    blocks = ""
    if facts.advised > CALL and folds - usual >= LEVEL:
        blocks = ", and your cards block its calls"
    elif facts.advised <= CALL and usual - folds >= LEVEL:
        blocks = ", and your cards block its folds"
    return (
        f"Bluffr folds {percent(folds)} to {facts.name(size)}, "
        f"{beside(folds, needed)} the {percent(needed)} that a pure bluff needs{blocks}"
    )


def _wrong_size(facts: HandFacts, played: int) -> str:
    advised, word = facts.advised, "Raise" if max(facts.betting.bets) else "Bet"
    return (
        f"{word}, but {'smaller' if advised < played else 'bigger'}: {facts.name(advised)} keeps "
        f"{percent(1 - facts.folds[advised])} of Bluffr's range in, against which {facts.hand} has "
        f"{percent(facts.called[advised])} equity, while {facts.name(played)} keeps "
        f"{percent(1 - facts.folds[played])} in, against which it has {percent(facts.called[played])}."
    )


# Checking


def _why_check(facts: HandFacts, size: int) -> str:
    lesson, hand, name, called = facts.lesson, facts.hand, facts.name(size), facts.called[size]
    bets_behind = f"Bluffr bets {percent(facts.raises[CALL])} of the time when checked to"
    if facts.betting.street == PREFLOP:
        return f"{facts.has_equity()} and sees the flop for free; {_against_a_bet(facts, size)}"
    if lesson.probabilities[0] @ lesson.likelihoods >= _WHOLE_RANGE:
        ours = float(lesson.equities @ lesson.likelihoods)
        behind = f", with only {percent(ours)} equity," if ours < 0.5 - LEVEL else ""
        then = f", and {bets_behind}" if facts.acts_first else f", and {name} {facts.worth(size)}"
        return f"nearly your whole range{behind} checks here, {hand} included{then}"
    if called >= _AHEAD:
        ahead = f"{hand} is ahead, with {percent(facts.equity)} equity"
        if facts.acts_first and facts.raises[CALL] >= _SELDOM:
            return f"{ahead}, but {bets_behind}, and {name} {facts.worth(size)}"
        cost = f"folds out {percent(facts.folds[size])} of Bluffr's range"
        if facts.raises[size] >= _SELDOM / 2:
            cost += f", is raised {percent(facts.raises[size])} of the time"
        return f"{ahead}, but {name} {cost} and {facts.worth(size)}"
    if (
        facts.equity >= _SHOWDOWN_VALUE
        and facts.equity - called >= LEVEL
        and facts.folds[size] < _WHOLE_RANGE
    ):
        return (
            f"{facts.has_equity()}, but only {percent(called)} against the hands that do not fold to {name}"
        )
    if facts.betting.street == RIVER:
        return f"{facts.showdowns()}, and a bluff {facts.worth(size)}; {_river_bluff(facts, size)}"
    return f"{facts.standing()}; {_against_a_bet(facts, size)}"
