"""What the table tells the other apps."""

from django.dispatch import Signal

# Sent with `hand`, inside the transaction that ends it. Every table waits for receivers, so they must be quick.
hand_finished = Signal()
