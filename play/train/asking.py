"""What a drill's address asks for. docs/training.md lists its keys."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from engine.bot.request import parse_line, split_line
from engine.cards.deck import format_card, parse_cards
from engine.cards.holdings import holding_index
from engine.drills.finding import lines_of
from engine.drills.kinds import (
    COMMON_KINDS,
    DEPTHS,
    KINDS,
    POT_TYPES,
    PUSH_FOLD,
    PUSH_FOLD_DEPTHS,
    SEATS,
    TEXTURES,
    Topic,
)
from engine.drills.spots import DrillSpot
from engine.errors import InputError
from engine.game.rake import MAX_RAKE, Rake
from engine.game.rules import BIG_BLIND, BOARD_SIZES, STREET_NAMES, is_over
from play.models import Player
from play.study.models import SolveKind
from play.train.lessons import digest
from play.train.models import Drill
from play.train.played import played_decision
from play.train.studied import studied_spot

MIXED = "mixed"
LENGTHS = {"decision": "One decision", "street": "The street", "hand": "The whole hand"}
REPLAY = "replay"

LARGEST_ROW = 2**62

_SETS = {"daily": Drill.Source.DAILY, "mistakes": Drill.Source.RETURN}


def _choice(*options: Any) -> forms.ChoiceField:
    listed = ", ".join(map(str, options))
    messages = {"invalid_choice": f"choose one of {listed}"}
    return forms.ChoiceField(choices=[(one, one) for one in options], required=False, error_messages=messages)


class AddressForm(forms.Form):
    set = _choice(*_SETS)
    play = _choice(*LENGTHS, REPLAY)

    kind = _choice(MIXED, *KINDS)
    seat = _choice(*SEATS)
    depth = _choice(*PUSH_FOLD_DEPTHS, *DEPTHS)
    pot = _choice(*POT_TYPES)
    texture = _choice(*TEXTURES)

    stack = forms.FloatField(required=False)
    ante = forms.FloatField(required=False)
    actions = forms.CharField(required=False, max_length=500)
    board = forms.CharField(required=False, max_length=100)
    hole = forms.CharField(required=False, max_length=100)
    sizes = _choice("one", "all", "push-fold")
    rake = forms.FloatField(required=False, min_value=0, max_value=100 * MAX_RAKE)
    rake_cap = forms.FloatField(required=False, min_value=0)

    hand = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ROW)
    decision = forms.IntegerField(required=False, min_value=0, max_value=1000)

    study = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ROW)
    strategy = _choice(*SolveKind.values)
    at = forms.RegexField(r"^-?[0-9]{1,9}(,-?[0-9]{1,9})*$", required=False, max_length=200)


@dataclass(frozen=True)
class Ask:
    source: Drill.Source
    address: str  # a digest
    title: str
    length: str = "decision"
    topics: tuple[Topic, ...] = ()  # to deal from; or else
    spot: DrillSpot | None = None
    holding: int | None = None  # to begin with
    wrong: int | None = None  # how the player misplayed that holding at the table


def read_address(player: Player, query: Mapping[str, Any]) -> Ask:
    """Raises InputError, naming the key at fault."""
    if unknown := [key for key in query if key not in AddressForm.base_fields]:
        raise InputError(f"a drill's address has no key {unknown[0][:30]!r}")
    form = AddressForm(query)
    for key, problems in form.errors.items():
        raise InputError(f"{key}: {str(problems[0]).lower().rstrip('.')}")
    given = {key: value for key, value in form.cleaned_data.items() if value not in ("", None)}
    address, length = digest(given), given.pop("play", "decision")
    if length == REPLAY and "hand" not in given:
        raise InputError("a replay needs a hand and a decision")

    if "set" in given:
        _only(given, "set")
        return Ask(
            _SETS[given["set"]], address, "The daily ten" if given["set"] == "daily" else "Your mistakes"
        )
    if "hand" in given:
        _only(given, "hand", "decision")
        spot, holding, wrong = played_decision(player, given["hand"], given.get("decision"))
        if length == REPLAY:
            return Ask(
                Drill.Source.REPLAY, address, f"Replay of hand {given['hand']}", "hand", (), spot, holding
            )
        return Ask(Drill.Source.SPOT, address, f"From hand {given['hand']}", length, (), spot, holding, wrong)
    if "study" in given:
        _only(given, "study", "strategy", "at")
        line = tuple(map(int, split_line(given.get("at", ""))))
        spot = studied_spot(player, given["study"], given.get("strategy", SolveKind.FULL), line)
        return Ask(Drill.Source.SPOT, address, "From Study", spot=spot)
    if "kind" in given or not given.keys() - set(Topic._fields):
        _only(given, *Topic._fields)
        topic = Topic(MIXED)._replace(**given)._replace(depth=int(given.get("depth", 0)))
        title = "A bit of everything" if topic.kind == MIXED else KINDS[topic.kind].name
        return Ask(Drill.Source.KIND, address, title, length, topics_of(topic))
    _only(given, "actions", "stack", "ante", "board", "hole", "sizes", "rake", "rake_cap")
    spot = _typed_spot(given)
    return Ask(Drill.Source.SPOT, address, "Your spot", length, (), spot, _typed_holding(given, spot))


def _only(given: Mapping[str, Any], *keys: str) -> None:
    if others := [key for key in given if key not in keys]:
        raise InputError(f"{others[0]} does not go with {keys[0]}")


def topics_of(topic: Topic) -> tuple[Topic, ...]:
    """Itself, or for a mixed one each common kind that fits. Raises InputError if no spot does."""
    depths = PUSH_FOLD_DEPTHS if topic.kind == PUSH_FOLD else DEPTHS
    if topic.depth not in (0, *depths):
        raise InputError(f"depth: choose one of {', '.join(map(str, depths))}")
    if topic.kind != MIXED:
        lines_of(topic)
        return (topic,)
    return tuple(filter(is_possible, (topic._replace(kind=kind) for kind in COMMON_KINDS)))


def is_possible(topic: Topic) -> bool:
    try:
        return bool(topics_of(topic))
    except InputError:
        return False


def _typed_spot(given: Mapping[str, Any]) -> DrillSpot:
    public = parse_line(given.get("stack", 100), given.get("ante", 0), split_line(given.get("actions", "")))
    if is_over(public.betting):
        raise InputError("the betting is over after these actions, so there is nothing to decide")
    board, street = parse_cards(given.get("board", "")), public.betting.street
    if len(board) != BOARD_SIZES[street]:
        raise InputError(
            f"the actions reach the {STREET_NAMES[street]}, "
            f"where the board has {BOARD_SIZES[street]} cards, not {len(board)}"
        )
    if board and given.get("sizes") == PUSH_FOLD:
        raise InputError("push or fold is played only before the flop")
    rake = Rake(given.get("rake", 0.0) / 100, BIG_BLIND * given.get("rake_cap", float("inf")))
    return DrillSpot(replace(public, board=board), given.get("sizes", "one"), rake=rake)


def _typed_holding(given: Mapping[str, Any], spot: DrillSpot) -> int | None:
    if not (hole := parse_cards(given.get("hole", ""))):
        return None
    if len(hole) != 2:
        raise InputError(f"hole needs two cards, not {len(hole)}")
    if shared := set(hole) & set(spot.public.board):
        raise InputError(f"the card {format_card(shared.pop())} appears twice: in the hole and on the board")
    return holding_index(*hole)
