"""Finding entities by their words, with SQLite's FTS5. A reader matches only the words that they may read.

The `searchable` table holds the texts, and triggers keep the index in step with it (see the migration). Each text is
filed under scopes: its campaign and kind, with one of its readers or with everyone.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from bot.store.database import Db
from bot.store.readers import Readers, may_read

Texts = Sequence[tuple[str, Readers]]

MOST_WORDS = 12  # of a query
SHORTEST_START = 3  # letters; a shorter one would go through much of the index
_EVERYONE = 0
_WORD = re.compile(r"[^\W_]")


def rows_for(texts: Texts) -> list[tuple[str, str]]:
    """Readers and the text that they can read, all of it in one row so that a query's words may be in any part."""
    groups = defaultdict(list)
    for reader in [_EVERYONE, *sorted({each for _, readers in texts for each in readers or ()})]:
        groups["\n".join(text for text, readers in texts if may_read(readers, reader))].append(reader)
    return [(" ".join(f"r{each}" for each in readers), text) for text, readers in groups.items() if text.strip()]


def index(db: Db, campaign: int, kind: str, entity: int, texts: Texts) -> None:
    """Replace what an entity is found by. Deleting the entity takes it out of the index."""
    db.execute("DELETE FROM searchable WHERE campaign = ? AND kind = ? AND entity = ?", (campaign, kind, entity))
    db.executemany(
        "INSERT INTO searchable (campaign, kind, entity, readers, words) VALUES (?, ?, ?, ?, ?)",
        [(campaign, kind, entity, *row) for row in rows_for(texts)],
    )


def find(db: Db, campaign: int, kind: str, viewer: int, query: str, most: int, skip: int) -> list[int]:
    """The ids that have every word of the query, latest first. If none has, its last word may be a word's start."""
    typed = [word for word in query.replace('"', " ").split() if _WORD.search(word)][:MOST_WORDS]
    if not typed:
        return []
    shelf = f"{kind.replace(' ', '')}{campaign}"
    scopes = f"scopes: ({shelf}r{_EVERYONE} OR {shelf}r{viewer})"
    whole = " ".join(f'"{word}"' for word in typed)
    may_be_a_start = len(re.split(r"[\W_]+", typed[-1].strip("*"))[-1]) >= SHORTEST_START
    for words in (whole, f"{whole}*") if may_be_a_start else (whole,):
        # An entity has at most two rows for one viewer: everyone's, and their own.
        rows = db.execute(
            "SELECT entity FROM search CROSS JOIN searchable ON id = search.rowid"
            " WHERE search MATCH ? ORDER BY search.rowid DESC LIMIT ?",
            (f"{scopes} AND words: ({words})", 2 * (skip + most)),
        )
        if found := list(dict.fromkeys(entity for (entity,) in rows)):
            return found[skip : skip + most]
    return []
