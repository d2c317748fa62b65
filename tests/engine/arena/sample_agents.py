"""Agents as a user would write them."""

from engine.game.rules import CALL, FOLD, all_in_to, can_raise, to_call


class Shover:
    def act(self, view, seed):
        return all_in_to(view.betting) if can_raise(view.betting) else CALL


class Coin:
    def act(self, view, seed):
        return {FOLD: 0.3, CALL: 0.7} if to_call(view.betting) else CALL


class Tiring(Shover):
    """Stops shoving after 150 hands, which is longer than one job."""

    hands = 0

    def act(self, view, seed):
        print("thinking")
        return super().act(view, seed) if self.hands < 150 else CALL

    def observe(self, hand):
        self.hands += 1


class Unpicklable(Tiring):
    def __init__(self):
        self.habit = lambda: None


class Mute:
    pass
