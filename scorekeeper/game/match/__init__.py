"""A match, and all that can happen to one."""
