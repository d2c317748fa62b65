"""Follows the betting before the flop at a table of three or more."""

from collections.abc import Sequence

from engine.errors import InputError
from engine.game.rules import NOBODY, BySeat
from engine.histories.big_table import BigTable, DealtPlayer, Hole, PreflopAction, position_names
from engine.histories.events import MOVES, POSTS, Event, WrittenSeat
from engine.histories.money import format_money
from engine.histories.referee import distinct_names, learn_hole


def follow_preflop(
    seats: Sequence[WrittenSeat], events: Sequence[Event], blinds: BySeat
) -> tuple[BigTable, int]:
    """The table, and the flop's place among the events. The seats run from the small blind to the button."""
    flop = next((place for place, event in enumerate(events) if event.deed == "board"), None)
    if flop is None:
        raise InputError(f"not heads-up: {len(seats)} players, and no flop")
    saw_flop = len(seats) - len({event.player for event in events[:flop] if event.deed == "fold"})
    if saw_flop > 2:
        raise InputError(f"not heads-up: {saw_flop} players saw the flop")
    if saw_flop < 2:
        raise InputError("cards are dealt after a fold")

    betting = _Round(seats, blinds, [event for event in events[:flop] if event.deed in POSTS])
    for event in events[:flop]:
        if event.deed in MOVES:
            betting.act(event)
    betting.require_over()

    holes: dict[str, Hole | None] = {}
    for event in events:
        if event.player and event.cards:
            holes[event.player] = learn_hole(holes.get(event.player), event.cards, event.player)
    hero = betting.places.get(next((event.player for event in events if event.deed == "dealt"), ""), NOBODY)
    positions = position_names(len(seats), betting.has_small_blind)
    players = tuple(
        DealtPlayer(name, position, seat.stack, ante, blind, holes.get(seat.name))
        for seat, name, position, ante, blind in zip(
            seats, betting.names, positions, betting.antes, betting.blinds, strict=True
        )
    )
    return BigTable(players, tuple(betting.actions), hero), flop


class _Round:
    def __init__(self, seats: Sequence[WrittenSeat], blinds: BySeat, posts: Sequence[Event]) -> None:
        self.names = distinct_names(seat.shown_as or seat.name for seat in seats)
        self.places = {seat.name: place for place, seat in enumerate(seats)}
        self.has_small_blind = ("big blind", seats[0].name) not in (post[:2] for post in posts)
        self.antes, self.blinds = [0] * len(seats), [0] * len(seats)
        self.actions: list[PreflopAction] = []
        self._stacks = [seat.stack for seat in seats]
        self._last = big = int(self.has_small_blind)  # who acted last, or posted the last blind
        for post in posts:
            self._post(post, big, blinds[1])
        for place, blind in ((big, blinds[1]), (0, blinds[0]))[: big + 1]:
            if self.blinds[place] != min(blind, self._stacks[place] - self.antes[place]):
                size = "big" if place == big else "small"
                raise InputError(
                    f"{self.names[place]} posts {format_money(self.blinds[place])}, not the {size} blind"
                )
        self._bets = list(self.blinds)
        self._big_blind = self._raise_size = blinds[1]
        self._live = set(range(len(seats)))
        self._waiting = {place for place in self._live if self._behind(place)}

    def _post(self, post: Event, big: int, big_blind: int) -> None:
        place, live = self.places[post.player], post.amount
        left = self._stacks[place] - self.antes[place] - self.blinds[place]
        if post.deed == "straddle":
            self.blinds[place], self._last = post.amount, place
        else:
            if post.deed == "ante" or self.blinds[place]:
                live = 0
            elif place > big or post.deed == "post":
                counts = post.deed == "big blind" or live >= min(big_blind, left)
                live = min(live, big_blind) if counts else 0
            self.blinds[place] += live
            self.antes[place] += post.amount - live
        if self.antes[place] + self.blinds[place] > self._stacks[place]:
            raise InputError(
                f"{self.names[place]} posts more than a stack of {format_money(self._stacks[place])}"
            )

    def _behind(self, place: int) -> int:
        return self._stacks[place] - self.antes[place] - self._bets[place]

    def act(self, event: Event) -> None:
        place, size = self.places[event.player], len(self.names)
        name, bet, behind = self.names[place], self._bets[place], self._behind(place)
        if behind:
            if place != min(self._waiting, key=lambda one: (one - self._last - 1) % size, default=NOBODY):
                raise InputError(f"{name} acts out of turn")
            self._waiting.remove(place)
            self._last = place
        elif event.amount or place not in self._live:
            raise InputError(f"{name} acts after going all-in")
        elif event.deed != "fold":
            return  # A site may check for a player who is all-in, or fold one who is away.
        if event.deed == "fold":
            self._live.remove(place)
            self.actions.append(PreflopAction(place, "fold", bet))
            return
        owed = min(max(self._bets) - bet, behind)
        added = event.amount - bet if event.deed == "raise to" else event.amount
        added = added or (owed if event.deed == "call" else 0)
        # Where the big blind is all-in for less, a site asks for all of it, and PokerKit for what was posted.
        completes = owed < added == min(self._big_blind - bet, behind)
        raises = added > owed and event.deed != "call" and not completes
        if raises or completes:
            self._waiting = {other for other in self._live if other != place and self._behind(other)}
        elif added != owed:
            raise InputError(f"{name} puts in {format_money(added)} to call {format_money(owed)}")
        if raises:
            self._check_raise(place, bet + added)
        self._bets[place] += added
        word = "raise" if raises else "call" if added else "check"
        self.actions.append(PreflopAction(place, word, bet + added))

    def _check_raise(self, place: int, total: int) -> None:
        price, most = max(self._bets), self._bets[place] + self._behind(place)
        covered = max((self._bets[other] + self._behind(other) for other in self._waiting), default=0)
        if not min(price + self._raise_size, most, covered) <= total <= most:
            raise InputError(
                f"{self.names[place]} breaks the rules: no raise can be to {format_money(total)}"
            )
        self._raise_size = max(self._raise_size, total - price)

    def require_over(self) -> None:
        """A player who has matched every bet need not act when all the others are all-in."""
        alone = sum(self._behind(place) > 0 for place in self._live) == 1
        for place in self._waiting:
            if not alone or self._bets[place] < max(self._bets[other] for other in self._live):
                raise InputError(f"cards are dealt while {self.names[place]} is still to act")
