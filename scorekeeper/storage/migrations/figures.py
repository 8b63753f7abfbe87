"""What lets the players' table and the records be shown without reading a whole history."""

from sqlite_utils import Database


def quick_figures(db: Database) -> None:
    def renew(row: str) -> str:
        # Random, so that a restored backup never comes to a version that it has had.
        return f"UPDATE groups SET results_version = random() WHERE id = {row}.group_id AND {row}.status IN {over};"

    over = "('won', 'drawn')"
    timed = "instr(played_at, 'T') > 0"
    db.executescript(f"""
        ALTER TABLE groups ADD COLUMN results_version INTEGER NOT NULL DEFAULT 0;
        CREATE TRIGGER result_added AFTER INSERT ON matches BEGIN {renew("new")} END;
        CREATE TRIGGER result_removed AFTER DELETE ON matches BEGIN {renew("old")} END;
        CREATE TRIGGER result_changed AFTER UPDATE ON matches
            WHEN (old.group_id, old.binned, old.status, old.played_at, old.summary)
              != (new.group_id, new.binned, new.status, new.played_at, new.summary)
            BEGIN {renew("old")} {renew("new")} END;
        CREATE INDEX matches_by_best_hand ON matches
            (group_id, edition, {timed}, -json_extract(summary, '$.best_hand.size'), played_at)
            WHERE binned = 0 AND json_extract(summary, '$.best_hand.size') IS NOT NULL;
        CREATE INDEX matches_by_comeback ON matches
            (group_id, edition, {timed}, -json_extract(summary, '$.comeback.size'), played_at)
            WHERE binned = 0 AND json_extract(summary, '$.comeback.size') IS NOT NULL;
        CREATE INDEX matches_by_length ON matches
            (group_id, edition, json_extract(summary, '$.target'), {timed},
                json_extract(summary, '$.length.size'), played_at)
            WHERE binned = 0 AND json_extract(summary, '$.length.size') IS NOT NULL;
    """)
