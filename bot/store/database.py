"""The one connection: opening, migrating, and running a whole transaction in one trip to its thread."""

import secrets
import sqlite3
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from bot.store import backups, erasures, files
from bot.store.backup_folder import require_no_backups, usual_folder

P = ParamSpec("P")
R = TypeVar("R")

Db = sqlite3.Connection
StorageError = sqlite3.OperationalError

LOCK_SECONDS = 5  # how long an action waits for another program to let go of the database
SHARE_SECONDS = 0.005  # of work for one asker in one commit
_STEPS_BETWEEN_LOOKS = 1000  # of SQLite's, after which a chore looks for a waiting transaction


@dataclass
class _Job:
    work: Callable[[Db], Any]
    asked: float
    asker: int | None = None
    waiting: bool = False
    ended: bool = False
    result: Any = None
    error: Exception | None = None


class Database(aiosqlite.Connection):
    """Transactions run one at a time on aiosqlite's thread, so they need no lock and cancelling cannot split one.

    Those that are waiting together share one commit, and so one wait for the disk. None returns before it.

    aiosqlite has no public way to run a function on its thread. This class alone uses its private `_execute` and
    `_conn`, and pyproject.toml pins the minor version that they were tested with.
    """

    def __init__(self, db: Db, erasure_lists: tuple[Path, ...]) -> None:
        super().__init__(lambda: db, iter_chunk_size=64)
        self.erasure_lists = erasure_lists
        self.transactions = 0  # asked for so far
        self._waiting: deque[_Job] = deque()

    async def transact(self, work: Callable[Concatenate[Db, P], R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run `work` in a transaction. Returns what it returns once that is committed, or raises what it raises."""
        return cast("R", await self._queue(_Job(lambda db: work(db, *args, **kwargs), time.monotonic())))

    async def transact_in_turn(self, asker: int, work: Callable[[Db], R]) -> R:
        """`transact`, but once an asker has had its share of a commit, its other work goes to the back of the queue."""
        return cast("R", await self._queue(_Job(work, time.monotonic(), asker)))

    async def _queue(self, job: _Job) -> object:
        self.transactions += 1
        while not job.ended:
            job.waiting = True
            self._waiting.append(job)
            await self._execute(self._serve, job)  # type: ignore[no-untyped-call]
        if job.error:
            raise job.error
        return job.result

    def _serve(self, job: _Job) -> None:
        """On the thread: take every waiting job, unless this one has been taken with an earlier one."""
        if job.waiting:
            jobs = [self._waiting.popleft() for _ in range(len(self._waiting))]
            for each in jobs:
                each.waiting = False
            _commit(self._conn, jobs)

    async def maintain(self, chore: Callable[[Db], bool], *, give_way: bool) -> bool:
        """Run a chore outside any transaction. With `give_way` it stops, and returns False, when one is waiting."""
        finished: bool = await self._execute(self._maintain, chore, give_way)  # type: ignore[no-untyped-call]
        return finished

    def _maintain(self, chore: Callable[[Db], bool], give_way: bool) -> bool:
        db = self._conn
        db.set_progress_handler(lambda: give_way and bool(self._waiting), _STEPS_BETWEEN_LOOKS)
        try:
            with _waiting_at_most(db, 0):
                return chore(db)
        except StorageError as error:
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_BUSY):
                return False
            raise
        finally:
            db.set_progress_handler(None, 0)


@contextmanager
def _waiting_at_most(db: Db, seconds: int) -> Iterator[None]:
    """Wait less than the usual time for another program to let go of the database."""
    db.execute(f"PRAGMA busy_timeout = {max(0, seconds) * 1000}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")


def _commit(db: Db, jobs: list[_Job]) -> None:
    """Run the jobs in one transaction. If that fails, run each alone."""
    # Time in the queue counts, or the tenth player behind a lock would wait ten times as long.
    waited = int(time.monotonic() - jobs[0].asked)
    try:
        with _waiting_at_most(db, LOCK_SECONDS - waited) if waited else nullcontext(), db:  # commits, or rolls back
            db.execute("BEGIN IMMEDIATE")
            if len(jobs) == 1:  # which needs no savepoint
                jobs[0].result, jobs[0].error = jobs[0].work(db), None
                attempted = jobs
            else:
                attempted = _attempt_shares(db, jobs)
    except Exception as error:
        attempted = jobs
        for job in jobs:
            job.error = error
            if len(jobs) > 1:  # a full disk stops a write, and need not stop a read
                _commit(db, [job])
    for job in attempted:
        job.ended = True


def _attempt_shares(db: Db, jobs: list[_Job]) -> list[_Job]:
    """Run each job whose asker has some of its share left. Returns those that were run."""
    attempted, used = [], defaultdict[int | None, float](float)
    for job in jobs:
        if job.asker is None or used[job.asker] < SHARE_SECONDS:
            began = time.thread_time()
            _attempt(db, job)
            used[job.asker] += time.thread_time() - began
            attempted.append(job)
    return attempted


def _attempt(db: Db, job: _Job) -> None:
    """Run one job, and take back its writes if it raises."""
    db.execute("SAVEPOINT job")
    try:
        job.result, job.error = job.work(db), None
    except Exception as error:
        if not db.in_transaction:  # SQLite has rolled back the others too, as it can on a full disk
            raise
        db.execute("ROLLBACK TO job")
        job.error = error
    db.execute("RELEASE job")  # or the copies of pages that it keeps would spill into a temporary file


@asynccontextmanager
async def open_database(path: Path, backup_folder: Path | None = None) -> AsyncIterator[Database]:
    """Open the database for one bot: made if it is new, and backed up and migrated if it is old."""
    files.require_usable_sqlite()
    folder = backup_folder or usual_folder(path)
    with files.exclusively(path):
        version = files.admit(path)
        if not version:
            require_no_backups(path, folder)
        elif version < len(files.MIGRATIONS):
            backups.before_upgrade(path, folder, version)
        with files.explained(path):
            db = connect(path)  # not on aiosqlite's thread, which prints a traceback if it outlives a failed start
        async with Database(db, erasures.lists_of(path, folder)) as database:
            assert isinstance(database, Database)
            yield database


def connect(path: Path) -> Db:
    db = sqlite3.connect(path, LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    with ExitStack() as on_failure:
        on_failure.callback(db.close)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        _migrate(db)
        on_failure.pop_all()
    return db


def _migrate(db: Db) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(files.MIGRATIONS[version:], start=version + 1):
        db.executescript(f"BEGIN IMMEDIATE; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT")
    if not version:
        remember(db, files.ORIGIN, secrets.token_hex(8))


def recall(db: Db, key: str) -> str | None:
    """A value that `remember` has stored for the bot as a whole."""
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def remember(db: Db, key: str, value: str) -> None:
    """Store a value for the bot as a whole."""
    db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
