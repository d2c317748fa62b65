"""Blueprint versions in the admin."""
