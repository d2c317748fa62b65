"""The `bluffr` command. Each other module here defines `command`, and is imported only when it is needed."""

import os
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from engine.errors import InputError

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def run(extra_commands: Mapping[str, str], arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line. `extra_commands` maps further command names to their modules."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    try:
        status = _build_app(extra_commands, arguments[0])(
            arguments, prog_name="bluffr", standalone_mode=False
        )
    except InputError as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        status = _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _PIPE_CLOSED
    sys.exit(status or 0)


def _build_app(extra_commands: Mapping[str, str], wanted: str) -> typer.Typer:
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    modules = {module.name: f"engine.cli.{module.name}" for module in found} | dict(extra_commands)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_bluffr)
    for name in [wanted] if wanted in modules else sorted(modules):
        module = import_module(modules[name])
        if hasattr(module, "command"):
            app.command(name, context_settings=getattr(module, "CONTEXT_SETTINGS", None))(module.command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"bluffr {version('bluffr')}")
        raise typer.Exit


def _bluffr(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Heads-up no-limit hold'em: play it, solve it, measure it."""


def _refuse(cause: str) -> NoReturn:
    print("error:", *cause.split(), file=sys.stderr)
    sys.exit(_BAD_INPUT)
