from ..history.conftest import dated, db, group, years_of_play

__all__ = ["dated", "db", "group", "years_of_play"]
