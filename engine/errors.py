"""The one error that means the input is at fault."""


class InputError(ValueError):
    """Bad input. The message names the cause in one line, fit to show to the user."""
