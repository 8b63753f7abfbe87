"""Timings of the scorekeeper on seeded histories."""
