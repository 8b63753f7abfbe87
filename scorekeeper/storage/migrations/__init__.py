"""The schema. A released migration is never edited or renamed: add another to the end of this list."""

from sqlite_utils import Migrations

from .first_release import groups_and_matches
from .records import records_by_name

migrations = Migrations("scorekeeper")
for migration in (groups_and_matches, records_by_name):
    migrations()(migration)
