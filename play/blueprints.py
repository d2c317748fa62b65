"""Which blueprint plays. Both functions may use the database, so neither runs on the event loop."""

from engine.blueprint.file import Blueprint, load_blueprint


def live_name() -> str:
    """The name of the blueprint that new hands begin on."""
    return load_blueprint().name


def blueprint_named(name: str) -> Blueprint:
    """The blueprint that a stored hand began on."""
    return load_blueprint()


def live_blueprint() -> Blueprint:
    return blueprint_named(live_name())
