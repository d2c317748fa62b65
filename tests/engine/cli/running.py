"""Running a command in this process, as the shell would see it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

import pytest

from engine.cli.app import run


def bluffr(*arguments):
    """The exit status, standard output and standard error."""
    output, errors = io.StringIO(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(errors), pytest.raises(SystemExit) as ending:
        run({}, [str(argument) for argument in arguments])
    return ending.value.code, output.getvalue(), errors.getvalue()


def report(*arguments):
    """The JSON document of a command that succeeds."""
    status, output, errors = bluffr(*arguments, "--json")
    assert status == 0, errors
    return json.loads(output)


def refusal(*arguments):
    """The one line with which bad input is refused."""
    status, output, errors = bluffr(*arguments)
    assert (status, output, len(errors.splitlines())) == (2, "", 1), errors
    return errors
