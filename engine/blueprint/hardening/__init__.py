"""Hardening a blueprint's turn and river against an opponent who sees through its abstraction."""
