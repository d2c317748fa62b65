"""The `bluffr` command: the engine's commands, and those that need the site."""

from engine.cli.app import run


def main() -> None:
    run({"serve": "bluffr_site.serve", "manage": "bluffr_site.manage", "watch": "bluffr_site.watch"})
