"""A moment in a hand, as the plain data that static/js/table/table.js draws. Amounts are chips."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from engine.cards.deck import format_card, mask_of
from engine.cards.evaluator import evaluate
from engine.game import rules
from engine.game.rules import BIG_BLIND_SEAT, BOARD_SIZES, BUTTON, NOBODY, STREET_NAMES, Betting
from engine.game.view import Public, Step
from engine.game.words import action_word, format_big_blinds, street_total
from play.hands.terms import action_term, made_hand

YOU = "You"

Holes = Sequence[Sequence[int]]


class Seat(TypedDict):
    name: str
    stack: int
    bet: int
    cards: list[str] | None  # None when face down
    label: str  # the made hand
    said: str  # its last action, while that is news
    folded: bool
    won: int  # collected from the pot


class Line(TypedDict):
    text: str
    street: NotRequired[bool]
    cards: NotRequired[list[str]]


class LegalMoves(TypedDict):
    toCall: int
    minTo: int | None  # None when there is no raising
    maxTo: int | None
    highestBet: int
    potAfterCall: int


class Result(TypedDict):
    text: str
    net: int


class Scene(TypedDict):
    id: int
    hero: int  # the seat drawn nearest
    actor: int | None
    board: list[str]
    pot: int  # without this street's bets
    seats: list[Seat]
    log: list[Line]
    turn: LegalMoves | None
    result: Result | None


def build_scene(public: Public, hero: int, holes: Holes, names: Sequence[str], hand_id: int = 0) -> Scene:
    """`holes` and `names` are by seat. An empty hole is drawn face down."""
    betting = public.betting
    over = rules.is_over(betting)
    shares = _pot_shares(public, holes) if over else None
    seats = [_seat(public, seat, holes[seat], names[seat], shares) for seat in (BIG_BLIND_SEAT, BUTTON)]
    log = _log(public, names, holes[hero])
    result: Result | None = None
    if shares:
        net = round(rules.winnings(betting, hero, shares[hero]))
        result = {"text": _outcome(seats), "net": net}
        if betting.folder == NOBODY:
            log += [{"text": _says(seat["name"], "show"), "cards": seat["cards"] or []} for seat in seats]
        log.append({"text": f"{result['text']}: {format_big_blinds(2 * rules.stake(betting))}"})
    return {
        "id": hand_id,
        "hero": hero,
        "actor": None if over else betting.actor,
        "board": card_names(public.board),
        "pot": 2 * rules.stake(betting) if over else rules.pot(betting) - sum(betting.bets),
        "seats": seats,
        "log": log,
        "turn": _turn(betting) if betting.actor == hero else None,
        "result": result,
    }


def tell_antes(scene: Scene, ante: int) -> Scene:
    """Log them. `build_scene` cannot, since a `Public` also uses its ante for a pot of unknown origin."""
    if ante:
        scene["log"] = [scene["log"][0], {"text": f"Each antes {format_big_blinds(ante)}"}, *scene["log"][1:]]
    return scene


def card_names(cards: Sequence[int]) -> list[str]:
    return [format_card(card) for card in cards]


def _strength(hole: Sequence[int], board: Sequence[int]) -> int:
    return evaluate(mask_of([*hole, *board]))


def _pot_shares(public: Public, holes: Holes) -> tuple[float, float] | None:
    """Each seat's part of the pot; None at a showdown whose cards are not all known."""
    if public.betting.folder != NOBODY:
        return float(public.betting.folder == BUTTON), float(public.betting.folder == BIG_BLIND_SEAT)
    if len(public.board) < BOARD_SIZES[-1] or not all(holes):
        return None
    first, second = (_strength(hole, public.board) for hole in holes)
    share = 0.5 if first == second else float(first > second)
    return share, 1 - share


def _seat(public: Public, seat: int, hole: Sequence[int], name: str, shares: Sequence[float] | None) -> Seat:
    betting = public.betting
    over = rules.is_over(betting)
    won = round(2 * rules.stake(betting) * shares[seat]) if shares else 0
    return {
        "name": name,
        "stack": public.stacks[seat] - rules.stake(betting) + won if over else betting.stacks[seat],
        "bet": 0 if over else betting.bets[seat],
        "cards": card_names(hole) or None,
        "label": made_hand(hole, public.board) if hole else "",
        "said": _said(public, seat),
        "folded": betting.folder == seat,
        "won": won,
    }


def _said(public: Public, seat: int) -> str:
    if not public.actions or (step := public.steps[-1]).before.actor != seat:
        return ""
    if step.action > rules.CALL and step.action == rules.max_raise_to(step.before):
        return "All-in"
    return (action_term(step, public.steps) or action_word(*step)).capitalize()


def _turn(betting: Betting) -> LegalMoves:
    can_raise = rules.can_raise(betting)
    return {
        "toCall": rules.to_call(betting),
        "minTo": rules.min_raise_to(betting) if can_raise else None,
        "maxTo": rules.max_raise_to(betting) if can_raise else None,
        "highestBet": max(betting.bets),
        "potAfterCall": rules.pot_after_call(betting),
    }


def _says(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def _outcome(seats: Sequence[Seat]) -> str:
    winners = [seat["name"] for seat in seats if seat["won"]]
    return f"{_says(winners[0], 'win')} the pot" if len(winners) == 1 else "Split pot"


def _log(public: Public, names: Sequence[str], hole: Sequence[int]) -> list[Line]:
    start = rules.start_hand(public.stacks, ante=public.ante)
    lines: list[Line] = [{"text": "Preflop", "street": True, "cards": card_names(hole)}]
    for seat in (BUTTON, BIG_BLIND_SEAT):
        if blind := start.bets[seat]:
            all_in = "" if start.stacks[seat] else ", all-in"
            lines.append({"text": f"{_says(names[seat], 'post')} {format_big_blinds(blind)}{all_in}"})
    steps = public.steps
    for street, size in enumerate(BOARD_SIZES):
        if street and size <= len(public.board):
            cards = card_names(public.board[BOARD_SIZES[street - 1] : size])
            lines.append({"text": STREET_NAMES[street].capitalize(), "street": True, "cards": cards})
        lines += [{"text": _tell(step, steps, names)} for step in steps if step.before.street == street]
    return lines


def _tell(step: Step, steps: Sequence[Step], names: Sequence[str]) -> str:
    before, action = step
    word = action_word(before, action)
    text = _says(names[before.actor], word)
    if word in ("fold", "check"):
        return text
    total = street_total(before, action)
    amount = format_big_blinds(rules.to_call(before) if word == "call" else total)
    all_in = ", all-in" if total == rules.max_raise_to(before) else ""
    text = f"{text}{' to' if word == 'raise' else ''} {amount}{all_in}"
    return f"{text} ({term})" if (term := action_term(step, steps)) else text
