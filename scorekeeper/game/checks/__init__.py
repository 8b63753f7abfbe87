"""Checking a hand: what is malformed, impossible or unusual."""
