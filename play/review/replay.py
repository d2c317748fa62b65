"""A finished hand as the frames that the replayer steps through. Amounts are chips."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from engine.cards.holdings import holding_index
from engine.cards.matchups import load_matchups, matchup_equity
from engine.game.rules import (
    BOARD_SIZES,
    FOLD,
    NOBODY,
    PREFLOP,
    RIVER,
    is_over,
    pot,
    pot_after_call,
    stake,
    to_call,
)
from engine.game.view import Public
from engine.game.words import format_big_blinds
from engine.histories.record import HandRecord, Hole
from engine.histories.views import public_of, side_chips, to_chips
from play.fairness import commitment
from play.hands.scene import Line, Scene, build_scene, card_names, tell_antes
from play.models import Hand
from play.review.big_preflop import BigPreflop, PreflopTurn, with_true_flop


class Frame(TypedDict):
    scene: Scene
    number: int  # how many of the actions of `public_of` have been taken
    moment: int  # among `moments`
    street: int
    toCall: int
    potOdds: float | None  # the equity that a call needs
    equity: float | None  # the hero's, against the cards that the other player really held


def moments(public: Public) -> list[Public]:
    """What had been seen before each action and after the last, and then on each street of a run-out."""
    shown = [public.rewind(count) for count in range(len(public.actions) + 1)]
    later = (size for size in BOARD_SIZES if len(shown[-1].board) < size <= len(public.board))
    return shown + [Public(public.stacks, public.board[:size], public.actions) for size in later]


def frames(record: HandRecord, hero: int, names: Sequence[str]) -> list[Frame]:
    public = public_of(record)
    shown = moments(public)
    if not is_over(public.betting):
        shown.append(Public(public.stacks, record.board, public.actions))
    shown += [Public(public.stacks, board, public.actions) for board in record.later_boards]
    preflop = BigPreflop(record, names) if record.big_table else None
    names = preflop.seat_names if preflop else names
    played = [_frame(record, moment, place, hero, names) for place, moment in enumerate(shown)]
    for later, frame in enumerate(played[len(played) - len(record.later_boards) :], 1):
        frame["scene"]["log"] = played[-1 - len(record.later_boards)]["scene"]["log"] + _runs(record)[:later]
    _settle(played[-1], record, public, names)
    if preflop:
        stand_ins = sum(step.before.street == PREFLOP for step in public.steps)
        for frame in played[stand_ins:]:
            preflop.retell(frame["scene"], just_ended=frame is played[stand_ins])
        return [_preflop_frame(played[0], turn) for turn in preflop.turns(played[0]["scene"])] + played[
            stand_ins:
        ]
    if record.antes[0] == record.antes[1]:
        for frame in played:
            tell_antes(frame["scene"], to_chips(record, record.antes[0]))
    return played


def _preflop_frame(deal: Frame, turn: PreflopTurn) -> Frame:
    odds = turn.to_call / turn.pot_after_call if turn.to_call else None
    return deal | {"scene": turn.scene, "toCall": turn.to_call, "potOdds": odds}


def _runs(record: HandRecord) -> list[Line]:
    boards = enumerate(record.later_boards, 2)
    return [{"text": f"Run {run}", "street": True, "cards": card_names(board)} for run, board in boards]


def _frame(record: HandRecord, moment: Public, place: int, hero: int, names: Sequence[str]) -> Frame:
    betting, antes = moment.betting, side_chips(record)
    told = with_true_flop(record, moment)
    scene = build_scene(told, hero, [hole or () for hole in record.holes], names)
    scene["pot"] += antes + pot(betting) - pot(told.betting)
    scene["turn"] = None
    if scene["result"]:  # A run that is not the last, which has no result of its own.
        scene["result"], scene["log"] = None, _log(told, record.holes[hero], names)
        for seat, place_at_table in enumerate(scene["seats"]):
            place_at_table["stack"], place_at_table["won"] = moment.stacks[seat] - stake(betting), 0
    owed = 0 if is_over(betting) else to_call(betting)
    own, other = record.holes[hero], record.holes[1 - hero]
    equity = None
    if own and other:
        equity = matchup_equity(
            load_matchups(), holding_index(*own), holding_index(*other), moment.board_mask
        )
    return {
        "scene": scene,
        "number": len(moment.actions),
        "moment": place,
        "street": BOARD_SIZES.index(len(moment.board)),
        "toCall": owed,
        "potOdds": owed / (pot_after_call(betting) + antes) if owed else None,
        "equity": equity,
    }


def _settle(frame: Frame, record: HandRecord, public: Public, names: Sequence[str]) -> None:
    """Show the result as recorded. The engine's game knows no rake, ante or muck."""
    scene, ending = frame["scene"], record.ending
    for seat, place in enumerate(scene["seats"]):
        place["stack"] = to_chips(record, record.stacks[seat] + record.nets[seat])
        place["won"] = to_chips(record, record.collected[seat])
        place["bet"], place["folded"] = 0, seat in (ending.folder, record.mucker)
    log = _log(
        with_true_flop(record, replace(public, board=record.board)), record.holes[scene["hero"]], names
    )
    if public.betting.folder == NOBODY and record.actions[-1:] == (FOLD,):
        log.append({"text": f"{names[ending.folder]} folds"})
    log += _runs(record)
    if ending.folder == NOBODY and len(record.board) == BOARD_SIZES[RIVER]:
        log += [_showing(record, seat, name) for seat, name in enumerate(names)]
    winners = [name for name, won in zip(names, record.collected, strict=True) if won]
    outcome = f"{winners[0]} wins the pot" if len(winners) == 1 else "Split pot"
    total, rake = (format_big_blinds(to_chips(record, amount)) for amount in (record.pot, record.rake))
    log.append({"text": f"{outcome}: {total}" + (f", less {rake} of rake" if record.rake else "")})
    for name, won, change in zip(names, record.collected, record.cash_outs, strict=True):
        if change:
            log.append({"text": f"{name} cashed out for {format_big_blinds(to_chips(record, won + change))}"})
    scene["log"] = log
    scene["actor"], scene["pot"] = None, to_chips(record, record.pot)
    scene["result"] = {"text": outcome, "net": to_chips(record, record.nets[scene["hero"]])}
    frame["toCall"], frame["potOdds"] = 0, None


def _log(public: Public, hole: Hole | None, names: Sequence[str]) -> list[Line]:
    """To the end of the betting and the board. Without its cards a scene has a result only after a fold."""
    log = build_scene(public, 0, [(), ()], names)["log"]
    log[0]["cards"] = card_names(hole or ())
    return log[:-1] if public.betting.folder != NOBODY else log


def _showing(record: HandRecord, seat: int, name: str) -> Line:
    verb = "mucks" if seat == record.mucker else "shows"
    return {"text": f"{name} {verb}", "cards": card_names(record.holes[seat] or ())}


def deal_of(hand: Hand) -> dict[str, Any] | None:
    """What the browser needs to shuffle again, for a hand that this server dealt."""
    if not hand.server_seed:
        return None
    return {
        "commitment": commitment(hand.server_seed),
        "serverSeed": hand.server_seed,
        "clientSeed": hand.client_seed,
        "holes": list(map(card_names, hand.holes)),
        "board": card_names(hand.public.board),
    }
