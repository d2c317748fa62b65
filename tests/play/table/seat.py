"""A player at the table service, with no socket between."""

import json

from engine.bot.reads.rates import RATE_KEYS
from engine.game.words import action_word
from play.fairness import new_seed
from play.table import service
from play.table.messages import read_message
from play.table.moves import choose_move, open_question
from play.table.progress import public_of
from play.table.state import describe_table

READ_OF_A_STATION = {
    "version": 1,
    "hands": 300,
    "won": 50_000,
    "won_adjusting": 50_000,
    "rates": dict.fromkeys(RATE_KEYS, (0, 150)),
}


class Seat:
    def __init__(self, player):
        self.player = player

    @property
    def table(self):
        return service.find_table(self.player.pk)

    @property
    def state(self):
        return describe_table(self.table)

    @property
    def betting(self):
        return public_of(self.table.hand).betting

    def send(self, **message):
        return service.handle(self.player.pk, read_message(json.dumps(message)))

    def deal(self):
        return self.send(type="deal", commitment=self.state["next_commitment"], client_seed=new_seed()).hand

    def act(self, action, **fields):
        hand = self.table.hand
        return self.send(
            **{"type": "act", "hand": hand.pk, "number": len(hand.actions), "action": action} | fields
        )

    def play(self, action):
        """Take one of the engine's numbered actions."""
        return self.act(action_word(self.betting, action), **{"to": action} if action > 0 else {})

    def let_opponent_play(self, search=False):
        while question := open_question(self.table):
            service.play_move(self.player.pk, question, choose_move(question, search))

    def call_down(self):
        self.let_opponent_play()
        while not self.table.hand.finished_at:
            self.play(0)
            self.let_opponent_play()
        return self.table.hand
