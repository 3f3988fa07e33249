"""The list of erasures, which outlives the database so that restoring a backup cannot bring a user back.

Each line is a random name for one erasure and a fingerprint of the user's id. The list is kept beside the database and
again with its backups. A database notes the erasures that it has been through, so one on the list that it has not noted
happened after the backup was taken.
"""

import hashlib
import os
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path
from sqlite3 import Connection as Db

_NOTED = "erasure "  # starts a key in the meta table


def lists_of(database: Path, backup_folder: Path) -> tuple[Path, Path]:
    """The list beside a database, which `titas.live` must not share with `titas.test`, and that with its backups."""
    own = database.with_name(f"{database.name.removesuffix('.db')}.erasures")
    return own, backup_folder / f"{database.stem}.erasures"


def read(path: Path) -> set[str]:
    if not path.is_file():
        return set()
    return set(path.read_text("ascii", "replace").splitlines()) - {""}


def append(path: Path, erasures: Collection[str]) -> None:
    if erasures:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="ascii", errors="replace") as file:
            file.write("".join(f"\n{each}" for each in erasures))  # the break first, in case a kill cut the last line
            file.flush()
            os.fsync(file.fileno())


def new(user: int) -> str:
    """A line for the list, for one erasure of this user."""
    return f"{secrets.token_hex(8)} {_fingerprint(user)}"


def note(db: Db, erasures: Iterable[str]) -> None:
    """Record in the database that it has been through these erasures."""
    db.executemany("REPLACE INTO meta VALUES (?, '')", [(_NOTED + each,) for each in erasures])


def noted(db: Db) -> set[str]:
    return {key.removeprefix(_NOTED) for (key,) in db.execute("SELECT key FROM meta WHERE key GLOB ?", (f"{_NOTED}*",))}


def users_of(db: Db, erasures: Collection[str]) -> list[int]:
    """The users in this database whom these erasures were for."""
    wanted = {each.partition(" ")[2] for each in erasures}
    users = db.execute("SELECT user FROM footprint UNION SELECT user FROM macro UNION SELECT user FROM private_roll")
    return [user for (user,) in users if _fingerprint(user) in wanted]


def _fingerprint(user: int) -> str:
    return hashlib.sha256(f"erased from TITAS Bot: {user}".encode()).hexdigest()[:32]
