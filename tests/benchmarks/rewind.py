"""Puts a running bot's database back as it was, from a second connection, so that a step can be timed again."""

import sqlite3
from functools import partial

from tests.benchmarks.seeds import CAMPAIGN

_JOURNAL = ("journal", "journal_about")  # too long to compare, and only ever added to

# The lore, story and ledger that were seeded before The Vault are too long to compare too, and no case changes them.
_COMPARED = {
    "entity": "rowid IN (SELECT rowid FROM entity WHERE kind NOT IN ('page', 'happening', 'ledger') OR id >= :vault)",
    "searchable": "id >= :words",
}


class Rewinder:
    def __init__(self, path):
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.execute("PRAGMA synchronous = FULL")  # or the bot's next commit would pay for these writes
        tables = self._db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite*'"
            " AND name NOT GLOB 'search*'"
        )
        # `searchable` goes last, as deleting an entity deletes from it. Its triggers keep the search index in step.
        tables = [*(table for (table,) in tables if table not in _JOURNAL), "searchable"]
        self._columns = {table: self._db.execute(f"PRAGMA table_info({table})").fetchall() for table in tables}
        vault, words = self._db.execute(
            "SELECT entity, min(id) FROM searchable WHERE entity = (SELECT id FROM entity WHERE name = 'The Vault')"
        ).fetchone()
        self._first = {"vault": vault, "words": words}
        self._start = {whole: self.bookmark(whole) for whole in (False, True)}
        (self._last,) = self._db.execute("SELECT max(number) FROM journal").fetchone()

    def version(self):
        """Changes whenever the bot commits a change."""
        return self._db.execute("PRAGMA data_version").fetchone()

    def bookmark(self, whole):
        """A function that comes back to now. Unless it is for the `whole` database, it leaves the journal alone."""
        if not whole:
            return partial(self._restore, {table: self._rows(table) for table in self._columns})
        copy = sqlite3.connect(":memory:")
        self._db.backup(copy)
        return partial(copy.backup, self._db)

    def _rows(self, table):
        names = ", ".join(name for _, name, *_ in self._columns[table])
        return set(self._db.execute(f"SELECT {names} FROM {table} WHERE {_COMPARED.get(table, 'TRUE')}", self._first))

    def _restore(self, earlier):
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for table, columns in self._columns.items():
                rows, key = self._rows(table), {place: name for place, name, *_, in_key in columns if in_key}
                where = " AND ".join(f"{name} = ?" for name in key.values())
                for row in rows - earlier[table]:
                    self._db.execute(f"DELETE FROM {table} WHERE {where}", [row[place] for place in key])
                for row in earlier[table] - rows:
                    self._db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    def to_start(self, whole):
        self._start[whole]()
        for table in _JOURNAL:
            self._db.execute(f"DELETE FROM {table} WHERE campaign = ? AND number > ?", (CAMPAIGN, self._last))
            self._db.execute(f"DELETE FROM {table} WHERE campaign > ?", (CAMPAIGN,))

    def close(self):
        self._db.close()
