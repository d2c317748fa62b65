"""A strict stand-in for Slumbot's API, served over real HTTP on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.engine.arena.refereed_hand import RefereedHand

PASSWORD = "open sesame"


class MockSlumbot:
    """`faults` maps an endpoint and the number of the call to it, from 1, to what goes wrong."""

    def __init__(self, faults):
        self.faults, self.calls = faults, {"login": 0, "new_hand": 0, "act": 0}
        self.results, self.violations, self.tokens = [], [], []
        self.token = self.hand = self.url = None
        self.seat, self.spoiled = 0, False
        self.stopping = threading.Event()

    def answer(self, endpoint, body):
        self.calls[endpoint] += 1
        fault = self.faults.get((endpoint, self.calls[endpoint]))
        if isinstance(fault, int):
            self.token = None if fault in (400, 401) else self.token
            return fault, {}
        if fault == "refuse":
            return 200, {"error_msg": "Illegal bet"}
        if body.get("token", self.token if endpoint != "act" else "missing") != self.token:
            self.violations.append("a stale token")
            return 400, {"error_msg": "Unknown token"}
        status, reply = getattr(self, endpoint)(body)
        if fault == "new token" or ("token" not in body and "error_msg" not in reply):
            self.token = reply["token"] = f"secret-{len(self.tokens)}"
            self.tokens.append(self.token)
        if fault == "overpay" and "winnings" in reply:
            reply["winnings"] += 1
        if fault in ("silence", "nonsense"):
            self.spoiled = True
            return (None, None) if fault == "silence" else (200, {"action": "b1//"})
        return status, reply

    def login(self, body):
        return 200, {} if body["password"] == PASSWORD else {"error_msg": "Bad password"}

    def new_hand(self, body):
        self.seat = 1 - self.seat if "token" in body else 0
        self.hand, self.spoiled = RefereedHand(self.calls["new_hand"]), False
        return 200, self.state() | {"client_pos": self.seat}

    def act(self, body):
        try:
            if self.spoiled or not self.hand.state.status:
                raise ValueError("a move was sent again")
            self.hand.play(body["incr"])
        except ValueError as error:
            self.violations.append(str(error))
            return 200, {"error_msg": str(error)}
        return 200, self.state()

    def state(self):
        hand = self.hand
        while hand.state.status and hand.state.actor_index != self.seat:
            hand.play(hand.house_move())
        reply = {"action": hand.slumbot, "hole_cards": hand.holes[self.seat], "board": hand.board}
        if not hand.state.status:
            self.results.append(hand.net(self.seat))
            reply |= {
                "winnings": self.results[-1],
                "bot_hole_cards": hand.holes[1 - self.seat],
                "won_pot": 12_345,
            }
        return reply


@contextmanager
def mock_slumbot(faults=None):
    mock = MockSlumbot(faults or {})

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply = mock.answer(self.path.removeprefix("/slumbot/api/"), body)
            if status is None:
                mock.stopping.wait()
                return
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        mock.url = f"http://127.0.0.1:{server.server_port}/slumbot/api"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield mock
        finally:
            mock.stopping.set()
            server.shutdown()
