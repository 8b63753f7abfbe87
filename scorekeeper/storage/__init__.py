"""SQLite: connections, migrations and queries."""
