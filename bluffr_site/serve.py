"""`bluffr serve`: migrate, warm up, listen."""

import gc
import os
import socket
from ipaddress import ip_address
from typing import Annotated

import typer

from bluffr_site.manage import choose_settings
from engine.errors import InputError


def command(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Run the site."""
    listener = _bind(host, port)
    address, port = listener.getsockname()[:2]
    # On a home network, other devices may know this machine by any name.
    os.environ.setdefault("BLUFFR_HOSTS", address if ip_address(address).is_loopback else "*")
    choose_settings()
    gc.disable()  # until warmed up: nearly all that is made before then stays for good

    from bluffr_site.server import run_server  # isort: skip
    from bluffr_site import startup
    from bluffr_site.asgi import application

    startup.tune_process()
    startup.migrate()
    startup.warm_up()

    def announce() -> None:
        name = f"[{host}]" if ":" in host else host
        print(f"Bluffr is at http://{name}:{port}/ (Ctrl-C stops it)", flush=True)
        startup.start_apps()

    run_server(application, listener, announce)


def _bind(host: str, port: int) -> socket.socket:
    """Claim the port before the slow part, so that a taken one is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"cannot listen on {host} port {port}: {cause}") from error
    return listener
