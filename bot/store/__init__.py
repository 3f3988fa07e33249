"""SQLite and its numbered migrations: the only SQL."""
