"""What accounts ask of the features."""

from django.dispatch import Signal

# Sent with `player`, for the download of everything. A receiver returns its files' rows, by name.
gathering_data = Signal()
