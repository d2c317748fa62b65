"""A player at a real server's table, without a browser."""

import json

import httpx
from websockets.sync.client import connect

from play.fairness import new_seed

PATIENCE = 60  # seconds


def open_socket(url, cookie, origin):
    headers = {"Cookie": f"bluffr_session={cookie}"} if cookie else {}
    address = f"{url.replace('http', 'ws', 1)}/ws/table/"
    return connect(address, origin=origin, additional_headers=headers, proxy=None, open_timeout=PATIENCE)


class TableClient:
    """Without `cookie` it becomes a new guest. `state` and `frame` are the latest that it heard."""

    def __init__(self, url, cookie=None):
        self.url = url
        cookies = {"bluffr_session": cookie} if cookie else None
        self.http = httpx.Client(base_url=url, cookies=cookies, trust_env=False, timeout=PATIENCE)
        self.cookie = cookie or self.http.get("/").cookies["bluffr_session"]
        self.connect()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.http.close()

    @property
    def hand(self):
        return self.state["hand"]

    @property
    def scene(self):
        return self.hand["scene"]

    def connect(self):
        self.socket = open_socket(self.url, self.cookie, self.url).__enter__()
        self.receive()

    def receive(self):
        self.frame = frame = json.loads(self.socket.recv(PATIENCE))
        if frame["type"] == "state":
            self.state = frame
        return frame

    def send(self, **message):
        """Send a message, and return the next frame."""
        self.socket.send(json.dumps(message))
        return self.receive()

    def post(self, path, **form):
        self.http.get("/settings/")
        return self.http.post(path, data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **form})

    def switch_search_off(self):
        form = {"aggression": 0, "looseness": 0, "depth": 100, "pace": "instant", "use_reads": "on"}
        assert self.post("/settings/", **form).status_code == 302

    def wait_for_turn(self):
        """Listen until it is our turn or the hand is over."""
        while not (self.scene["turn"] or self.scene["result"]):
            assert (frame := self.receive())["type"] == "state", frame

    def deal(self):
        frame = self.send(type="deal", commitment=self.state["next_commitment"], client_seed=new_seed())
        assert frame["type"] == "state", frame
        self.wait_for_turn()

    def act(self, action, **amount):
        frame = self.send(
            type="act", hand=self.hand["id"], number=self.hand["number"], action=action, **amount
        )
        assert frame["type"] == "state", frame
        self.wait_for_turn()

    def call_down(self):
        while turn := self.scene["turn"]:
            self.act("call" if turn["toCall"] else "check")
