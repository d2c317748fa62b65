"""What the table tells the other apps."""

from django.dispatch import Signal

# Sent with `hand`, inside the transaction that ends it. All tables wait, so a receiver must be quick.
hand_finished = Signal()
