"""Opponents who play like people."""
