"""Practice against opponents that run in the browser."""
