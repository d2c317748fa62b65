"""The rules of the table. Each change is one transaction, committed before anyone hears of it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from engine.cards.deck import format_cards
from engine.errors import InputError
from engine.game.dice import SEED_LIMIT
from engine.game.rules import BIG_BLIND, CALL, FOLD, Betting, is_over
from engine.game.view import View
from engine.game.words import action_word, why_illegal
from play import fairness
from play.accounts.access import mark_seen
from play.hands.opponents import RIVAL, Rival
from play.hands.signals import hand_finished
from play.models import BLUFFR, BluffrSetup, Hand, SitAndGo, Table
from play.table import match_play, messages
from play.table.moves import Move, Question
from play.table.progress import cards_of, hand_in_progress, public_of
from play.table.reads import learn_from, suits_reads
from play.table.referee import rule_on
from play.table.refusals import ErrorCode, TableError
from play.versions import blueprints

_WHOLE_TABLES = Table.objects.select_related("player", "hand", "match")
# Every action runs this, and the ORM takes longer to write it than the database to run it.
_NEXT_REVISION = f"UPDATE {Table._meta.db_table} SET revision = revision + 1 WHERE player_id = %s"


def find_table(player_id: int) -> Table:
    """A player's table with its player and hand, all as of one moment."""
    return _WHOLE_TABLES.get_or_create(player_id=player_id)[0]


def handle(player_id: int, message: messages.Message) -> Table:
    """Do what a player asks, or raise InputError and change nothing."""
    if isinstance(message, messages.Sync):
        return find_table(player_id)
    with _changing(player_id) as table:
        match message:
            case messages.DealHand():
                _deal(table, message)
            case messages.Act():
                _act(table, message)
            case messages.Prefer():
                _prefer(table, message)
            case messages.ResetReads():
                table.reads = None
                table.save(update_fields=["reads"])
            case messages.Leave():
                _leave(table)
    return table


def play_move(player_id: int, question: Question, move: Move) -> Table:
    """Store the opponent's move, unless another server process got there first."""
    with _changing(player_id) as table:
        hand = hand_in_progress(table)
        if hand and (hand.pk, len(hand.actions)) == (question.hand_id, question.number):
            hand.decisions.append(move.decision)
            table.range_grid = move.range_grid
            table.save(update_fields=["range_grid"])
            _record(table, hand, move.action)
    return table


def assist(player_id: int, hand_id: int, number: int) -> View:
    """Mark the hand in progress as assisted, for good, and give the player's view of their decision in it."""
    table = find_table(player_id)
    hand = hand_in_progress(table)
    if (
        not hand
        or (hand_id, number) != (hand.pk, len(hand.actions))
        or public_of(hand).betting.actor != hand.seat
    ):
        raise InputError("that decision is not yours to make now")
    if hand.kind != Hand.Kind.ASSISTED:
        with _changing(player_id):
            unfinished = Hand.including_unfinished.filter(pk=hand.pk, finished_at=None)
            unfinished.update(kind=Hand.Kind.ASSISTED)
    return View(cards_of(hand).holes[hand.seat], public_of(hand))


def sit_at(player_id: int, match: SitAndGo | None) -> None:
    """Move to a match, or to the cash game. A hand in progress waits where it is left."""
    find_table(player_id)
    with _changing(player_id) as table:
        if table.match != match:
            hands = Hand.including_unfinished.filter(player_id=player_id, match=match)
            table.hand = (hands if match else hands.filter(finished_at=None)).order_by("pk").last()
            table.match, table.range_grid = match, None
            table.save(update_fields=["hand", "match", "range_grid"])
            _mark_open_book(table)


def seat_rival(player_id: int, rival: Rival) -> None:
    """At the cash table, from the next hand."""
    sit_at(player_id, None)
    with _changing(player_id) as table:
        table.rival, table.player.opponent = rival, RIVAL
        table.save(update_fields=["rival"])
        table.player.save(update_fields=["opponent"])


@contextmanager
def _changing(player_id: int) -> Iterator[Table]:
    with transaction.atomic():
        # The update locks the row, so what is read next is the latest and stays so.
        with connection.cursor() as cursor:
            cursor.execute(_NEXT_REVISION, [player_id])
        yield _WHOLE_TABLES.get(pk=player_id)


def _deal(table: Table, message: messages.DealHand) -> None:
    if hand_in_progress(table):
        raise TableError(ErrorCode.OVERTAKEN, "a hand is already in progress")
    if message.commitment != fairness.commitment(table.next_seed):
        raise TableError(ErrorCode.WRONG_COMMITMENT, "that is not the hash of the next hand's seed")
    player = table.player
    hand = Hand(
        player=player,
        kind=Hand.Kind.ASSISTED if player.open_book else Hand.Kind.PLAYED,
        opponent=player.opponent,
        seat=table.next_seat,
        stacks=[player.depth * BIG_BLIND] * 2,
        server_seed=table.next_seed,
        client_seed=message.client_seed,
        dice=secrets.randbelow(SEED_LIMIT),
    )
    if table.match:
        match_play.set_terms(hand, table.match)
    else:
        table.next_seat = 1 - hand.seat
    if hand.opponent == BLUFFR:
        hand.blueprint = blueprints.live_name()
        hand.aggression, hand.looseness = player.aggression, player.looseness
        hand.bluffr_setup = BluffrSetup(
            player.use_search, player.dynamic_sizes, player.use_reads and suits_reads(hand), table.reads
        )
    elif hand.opponent == RIVAL:
        hand.blueprint, hand.setup = blueprints.live_name(), {"rival": table.rival}
    hand.save()
    table.hand, table.range_grid, table.next_seed = hand, None, fairness.new_seed()
    table.save(update_fields=["hand", "range_grid", "next_seed", "next_seat"])
    mark_seen(player)
    if is_over(hand.public.betting):  # a blind or an ante has put a player all-in
        _rule(table, hand)


def _act(table: Table, message: messages.Act) -> None:
    hand = hand_in_progress(table)
    if not hand or (message.hand, message.number) != (hand.pk, len(hand.actions)):
        raise TableError(ErrorCode.OVERTAKEN, "that action was for another moment of the game")
    betting = public_of(hand).betting
    if betting.actor != hand.seat:
        raise TableError(ErrorCode.NOT_YOUR_TURN, "it is not your turn")
    _record(table, hand, _read_action(betting, message))


def _read_action(betting: Betting, message: messages.Act) -> int:
    if (message.action in ("bet", "raise")) != (message.to is not None):
        raise TableError(
            ErrorCode.BAD_MESSAGE, "a bet or a raise needs an amount, and no other action takes one"
        )
    action = message.to or (FOLD if message.action == "fold" else CALL)
    if reason := why_illegal(betting, action):
        raise InputError(reason)
    if (word := action_word(betting, action)) != message.action:
        raise InputError(f"you cannot {message.action} here; that would be a {word}")
    return action


def _prefer(table: Table, message: messages.Prefer) -> None:
    if message.opponent == RIVAL and not table.rival:
        raise InputError("you have no rival yet: choose an opponent to spar with at /leaks/")
    changes = message.model_dump(exclude={"type"}, exclude_none=True)
    for name, value in changes.items():
        setattr(table.player, name, value)
    table.player.save(update_fields=changes)
    _mark_open_book(table)


def _mark_open_book(table: Table) -> None:
    if table.player.open_book and (hand := hand_in_progress(table)):
        hand.kind = Hand.Kind.ASSISTED
        hand.save(update_fields=["kind"])


def _leave(table: Table) -> None:
    if hand := hand_in_progress(table):
        if public_of(hand).betting.actor != hand.seat:
            raise TableError(ErrorCode.NOT_YOUR_TURN, "wait for your turn, then leave")
        _record(table, hand, FOLD)
    if table.match:
        match_play.resign(table.match)
    else:
        table.hands_played = table.net = 0
        table.save(update_fields=["hands_played", "net"])


def _record(table: Table, hand: Hand, action: int) -> None:
    hand.actions.append(action)
    _rule(table, hand)


def _rule(table: Table, hand: Hand) -> None:
    deal = cards_of(hand)
    ruling = rule_on(hand.stacks, deal, hand.actions, hand.ante)
    if ruling.payoffs is None:
        hand.save(update_fields=["actions", "decisions"])
        return
    hand.hole, hand.opponent_hole = (format_cards(deal.holes[seat]) for seat in (hand.seat, 1 - hand.seat))
    hand.board, hand.net = format_cards(ruling.board), ruling.payoffs[hand.seat]
    hand.finished_at = timezone.now()
    hand.save()
    if table.match:
        match_play.carry_over(table.match, hand)
    else:
        table.hands_played += 1
        table.net += hand.net
    learn_from(table, hand)
    table.save(update_fields=["hands_played", "net", "reads"])
    hand_finished.send(Hand, hand=hand)
