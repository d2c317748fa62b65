"""A hand at 200 big blinds that PokerKit referees, for mocks that must not share our rules."""

import random

from pokerkit import Automation, NoLimitTexasHoldem

AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)
STACK = 20_000


class RefereedHand:
    """Keeps the betting in Slumbot's notation and in ACPC's. An illegal move raises ValueError."""

    def __init__(self, number):
        self.dice = random.Random(number)
        self.deck = self.dice.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 9)
        self.holes, self.streets = [self.deck[:2], self.deck[2:4]], []
        self.slumbot = self.acpc = ""
        self.state = NoLimitTexasHoldem.create_state(AUTOMATIONS, True, 0, (50, 100), 100, STACK, 2)
        for hole in self.holes:
            self.state.deal_hole("".join(hole))

    @property
    def board(self):
        return [card for street in self.streets for card in street]

    @property
    def earlier(self):
        """What each player put in before this street."""
        return STACK - self.state.stacks[0] - self.state.bets[0]

    def play(self, move):
        state = self.state
        facing = state.checking_or_calling_amount > 0
        if move == "f" and facing:
            state.fold()
            self.acpc += "f"
        elif move == ("c" if facing else "k"):
            state.check_or_call()
            self.acpc += "c"
        elif move.startswith("b"):
            total = self.earlier + int(move[1:])
            state.complete_bet_or_raise_to(int(move[1:]))
            self.acpc += f"r{total}"
        else:
            raise ValueError(f"illegal move {move}")
        self.slumbot += move
        while state.can_burn_card("??"):
            state.burn_card("??")
            self.streets.append(self.deck[4 + len(self.board) :][: 1 if self.streets else 3])
            state.deal_board("".join(self.streets[-1]))
            self.slumbot += "/"
            self.acpc += "/"

    def house_move(self):
        state = self.state
        moves = ["c", "c", "c", "f"] if state.checking_or_calling_amount else ["k", "k", "k"]
        if least := state.min_completion_betting_or_raising_to_amount:
            most = state.max_completion_betting_or_raising_to_amount
            moves.append(
                f"b{self.dice.choice([least, min(3 * least + 7, most), min(3 * least + 7, most), most])}"
            )
        return self.dice.choice(moves)

    def net(self, seat):
        return self.state.stacks[seat] - STACK
