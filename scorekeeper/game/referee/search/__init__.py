"""Finds the ruling that fits a question in a player's own words."""
