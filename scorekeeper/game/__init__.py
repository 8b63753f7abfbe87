"""The game itself, in pure Python: no Flask and no stored data."""
