"""The loop that deals one hand to two agents. Each sees only its fair view."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from engine.arrays import Ints
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.evaluator import evaluate
from engine.errors import InputError
from engine.game.agent import Agent, FinishedHand, Hole, Mix, Observer
from engine.game.dice import pick, roll
from engine.game.rules import BOARD_SIZES, NOBODY, BySeat, apply, is_over, start_hand, winnings
from engine.game.view import Public, View
from engine.game.words import why_illegal
from engine.kernel import kernel

DEAL_SIZE, BOARD_START = 9, 4  # a deal is the big blind's two cards, the button's two, and the board

_MIX_TOLERANCE = 1e-3


@dataclass(frozen=True)
class PlayedHand:
    """A finished hand as the dealer knows it."""

    public: Public
    holes: tuple[Hole, Hole]
    mixes: Mapping[int, Mix]  # by the index of the action, where the agent gave its mix

    def seen_by(self, seat: int) -> FinishedHand:
        shown = self.holes[1 - seat] if self.public.betting.folder == NOBODY else None
        return finish_hand(seat, self.holes[seat], self.public, shown)


def finish_hand(seat: int, hole: Hole, public: Public, shown: Hole | None) -> FinishedHand:
    """Work out what a seat won. `shown` is needed unless somebody folded."""
    share = 0.0
    if shown:
        mine, theirs = (evaluate(mask_of(cards) | public.board_mask) for cards in (hole, shown))
        share = 0.5 if mine == theirs else float(mine > theirs)
    return FinishedHand(seat, hole, public, shown, winnings(public.betting, seat, share))


@kernel
def deal_cards(seed: int) -> Ints:
    cards = np.empty(DEAL_SIZE, np.int64)
    deal_rest(cards, 0, seed)
    return cards


@kernel
def deal_rest(cards: Ints, kept: int, seed: int) -> None:
    """Keep the first cards of a deal, and draw the others from the rest of the deck."""
    taken = rolls = 0
    for place in range(len(cards)):
        card = cards[place]
        while place >= kept:
            card = int(roll(seed, rolls) * DECK_SIZE)
            rolls += 1
            if not taken >> card & 1:
                break
        cards[place] = card
        taken |= 1 << card


def play_hand(agents: Sequence[Agent], stacks: BySeat, cards: Ints, seeds: BySeat) -> PlayedHand:
    """Deal a hand, and afterwards tell each observer what it saw. Agents and seeds are by seat."""
    holes, board = _split_deal(cards)
    betting = start_hand(stacks)
    actions: tuple[int, ...] = ()
    mixes: dict[int, Mix] = {}
    while not is_over(betting):
        seat = betting.actor
        view = View(holes[seat], Public(stacks, board[: BOARD_SIZES[betting.street]], actions))
        action, mix = choose(agents[seat], view, seeds[seat])
        if mix is not None:
            mixes[len(actions)] = mix
        actions += (action,)
        betting = apply(betting, action)

    hand = record_hand(stacks, cards, actions, mixes)
    for seat, agent in enumerate(agents):
        show_hand(agent, hand.seen_by(seat))
    return hand


def record_hand(
    stacks: BySeat, cards: Ints, actions: tuple[int, ...], mixes: Mapping[int, Mix]
) -> PlayedHand:
    """A finished hand. After a fold the rest of the board is never dealt."""
    holes, board = _split_deal(cards)
    public = Public(stacks, board, actions)
    return PlayedHand(
        public if public.betting.folder == NOBODY else public.rewind(len(actions)), holes, mixes
    )


def _split_deal(cards: Ints) -> tuple[tuple[Hole, Hole], tuple[int, ...]]:
    dealt = cards.tolist()
    return ((dealt[0], dealt[1]), (dealt[2], dealt[3])), tuple(dealt[BOARD_START:])


def show_hand(agent: Agent, hand: FinishedHand) -> None:
    if isinstance(agent, Observer):
        agent.observe(hand)


def choose(agent: Agent, view: View, seed: int) -> tuple[int, Mix | None]:
    """Ask an agent, and draw from its mix if it gives one. An illegal answer is refused, never repaired."""
    answer = agent.act(view, seed)
    name = type(agent).__name__
    for action in answer if isinstance(answer, Mapping) else [answer]:
        if not isinstance(action, Integral):
            raise InputError(
                f"{name} answered {action!r}: an action is FOLD, CALL or a whole number of chips"
            )
        if reason := why_illegal(view.betting, int(action)):
            raise InputError(f"{name} chose the illegal action {action}: {reason}")
    if not isinstance(answer, Mapping):
        return int(answer), None

    valid = all(isinstance(chance, Real) and float(chance) >= 0 for chance in answer.values())
    if not valid or not math.isclose(sum(answer.values()), 1, abs_tol=_MIX_TOLERANCE):
        raise InputError(f"{name} gave a mix whose probabilities are negative or do not add up to 1")
    mix = {int(action): float(answer[action]) for action in sorted(answer)}
    return list(mix)[pick(np.array(list(mix.values())), roll(seed, len(view.public.actions)))], mix
