"""Requests to Slumbot, one at a time, with each way that they fail sorted by what may be done next."""

from typing import Any

import httpx

from engine.errors import InputError

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_LONGEST_WAIT_SECONDS = 60


class SlumbotError(Exception):
    """The request failed, and may or may not have been carried out."""


class UnreachableError(SlumbotError):
    """No connection was made, so nothing was carried out."""


class SlumbotBusyError(SlumbotError):
    """Too many requests. Nothing was carried out."""

    def __init__(self, retry_after: str) -> None:
        super().__init__("too many requests")
        self.seconds = min(float(retry_after), _LONGEST_WAIT_SECONDS) if retry_after.isdecimal() else 0.0


class RefusedError(SlumbotError):
    """The request was understood and turned down. A hand in progress stays open."""


class Connection:
    def __init__(self, url: str, timeout_seconds: float, login: tuple[str, str] | None = None) -> None:
        try:
            base = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise InputError(f"cannot read the URL: {error}") from error
        if base.scheme not in ("http", "https") or not base.host or not 0 <= (base.port or 0) < 2**16:
            raise InputError("the URL must look like https://HOST/slumbot/api/")
        if base.path == "/":
            base = base.copy_with(path="/slumbot/api/")
        self.address = base.netloc.decode()
        self._http = httpx.Client(
            base_url=base, timeout=timeout_seconds, trust_env=base.host not in _LOOPBACK
        )
        self._login = login
        self._token: str | None = None

    def close(self) -> None:
        self._http.close()

    def new_hand(self) -> dict[str, Any]:
        if self._login and self._token is None:
            try:
                self._post("login", {"username": self._login[0], "password": self._login[1]})
            except RefusedError as error:
                raise InputError(f"Slumbot refused the login: {error}") from error
        try:
            return self._post("new_hand", {"token": self._token} if self._token else {})
        except RefusedError:
            self._token = None  # a new token leaves behind whatever was wrong with the old one
            raise

    def act(self, move: str) -> dict[str, Any]:
        return self._post("act", {"token": self._token, "incr": move})

    def _post(self, endpoint: str, body: dict[str, Any]) -> dict[str, Any]:
        try:
            response = self._http.post(endpoint, json=body)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnreachableError(f"no connection ({error})") from error
        except httpx.HTTPError as error:
            raise SlumbotError(f"no reply ({type(error).__name__})") from error
        status, reply = response.status_code, _as_object(response)
        if status == httpx.codes.TOO_MANY_REQUESTS:
            raise SlumbotBusyError(response.headers.get("Retry-After", ""))

        complaint = str(reply.get("error_msg") or "")
        for secret in filter(None, (self._token, body.get("password"))):
            complaint = complaint.replace(secret, "...")
        if isinstance(token := reply.get("token"), str) and token:
            self._token = token
        if status == httpx.codes.OK and reply and not complaint:
            return reply
        if status not in (httpx.codes.OK, httpx.codes.BAD_REQUEST, httpx.codes.UNAUTHORIZED):
            raise SlumbotError(f"HTTP {status}")
        if status == httpx.codes.OK and not complaint:
            raise SlumbotError("the reply is not a JSON object")
        about_token = status == httpx.codes.UNAUTHORIZED or not complaint or "token" in complaint.lower()
        if about_token and endpoint != "login":
            self._token = None
            raise SlumbotError("the token has expired")
        raise RefusedError(complaint[:200] or f"HTTP {status}")


def _as_object(response: httpx.Response) -> dict[str, Any]:
    try:
        reply = response.json()
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}
