"""What a match changes at the table: the terms of a hand, and what becomes of its result."""

from typing import Any

from django.utils import timezone

from engine.errors import InputError
from engine.game.rules import BUTTON
from engine.game.sit_and_go import ANTE, CHIPS_IN_PLAY, colour_up, match_chips
from play.models import Hand, SitAndGo


def set_terms(hand: Hand, match: SitAndGo) -> None:
    """Make a hand that is about to be dealt the match's next."""
    if match.finished_at:
        raise InputError("this match is over")
    hand.match, hand.opponent = match, match.opponent
    hand.seat = (match.first_seat + match.hands_played) % 2
    hand.big_blind = match.schedule.big_blind_after(match.hands_played)
    own, other = colour_up(match.chips, hand.big_blind)
    hand.stacks = [other, own] if hand.seat == BUTTON else [own, other]
    hand.ante = min(ANTE, own, other) if match.antes else 0
    if hand.kind == Hand.Kind.PLAYED:
        hand.kind = Hand.Kind.MATCH


def carry_over(match: SitAndGo, hand: Hand) -> None:
    match.chips = match_chips(hand.stacks[hand.seat] + hand.net, hand.big_blind)
    match.hands_played += 1
    if match.chips in (0, CHIPS_IN_PLAY):
        match.finished_at = hand.finished_at
    match.save()


def resign(match: SitAndGo) -> None:
    if not match.hands_played:
        raise InputError("the match has not begun")
    match.finished_at = match.finished_at or timezone.now()
    match.save()


def describe_match(match: SitAndGo, hand: Hand | None) -> dict[str, Any]:
    """At the level of the hand on the table, in match chips."""
    schedule, is_over = match.schedule, bool(hand and hand.finished_at)
    before = match.hands_played - is_over
    big_blind = schedule.big_blind_after(before)
    chips = match.chips if is_over else match_chips(colour_up(match.chips, big_blind)[0], big_blind)
    hands_left = schedule.hands_per_level - before % schedule.hands_per_level
    next_big_blind = schedule.big_blind_after(before + hands_left)
    return {
        "id": match.pk,
        "name": match.title,
        "hand": before + 1,
        "level": schedule.level_of(big_blind),
        "blinds": match.blinds_text(big_blind),
        "is_new_level": not before or schedule.big_blind_after(before - 1) < big_blind,
        "next_blinds": match.blinds_text(next_big_blind) if next_big_blind > big_blind else None,
        "hands_left": hands_left,  # at this level, the one on the table included
        "chips": [chips, CHIPS_IN_PLAY - chips],
        "outcome": match.outcome,
    }
