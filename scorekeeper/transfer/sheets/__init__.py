"""The sheets that people keep. Every cell is used, is checked against what is used, or is left out with their say.

`layout` gives each column and row a role, guessed or chosen. `marks` takes from each row the cells that those roles
account for, and whatever is left becomes a question. `dividing` and `tally` sort the marks into matches and hands,
which `checking` holds to the sheet's own totals and winners.
"""
