"""Runs heavy work in another process: a busy thread would hold the interpreter, and everyone's rolls with it.

Starting Python takes longer than most of the work, so a process is kept for the next call.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from bot.jobs.fair_queue import FairQueue
from rules.core import Refusal

P = ParamSpec("P")
R = TypeVar("R")

IDLE_SECONDS = 15 * 60  # after which the processes are let go
WORN_SECONDS = 3  # of work, after which a process is replaced, as its caches count against its memory


class _Process:
    def __init__(self, mebibytes: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "bot.jobs.worker_process", str(mebibytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parents[2],
            start_new_session=True,  # Ctrl-C is for the bot, which waits for work under way
        )
        self.worked = 0.0  # seconds

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def call(self, work: Callable[[], object], seconds: float) -> object:
        """What the work returned or raised. Raises TimeoutError or MemoryError if it ended the process."""
        process, began = self._process, time.perf_counter()
        assert process.stdin
        assert process.stdout
        limit = threading.Timer(seconds, process.kill)
        limit.start()
        try:
            pickle.dump(work, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            if time.perf_counter() - began >= seconds:
                raise TimeoutError from None
            if process.wait() < 0:  # the JSON parser aborts when memory runs out
                raise MemoryError from None
            raise
        finally:
            limit.cancel()
            self.worked += time.perf_counter() - began

    def stop(self) -> None:
        with suppress(OSError), self._process:  # leaving closes its pipes, and waits for it
            self._process.kill()


@dataclass
class Workers:
    """The processes for one kind of work, each call limited in time and memory. `doing` names it, for refusals."""

    doing: str
    seconds: int
    mebibytes: int
    advice: str  # for work that needs more of either
    _idle: list[_Process] = field(default_factory=list)
    _letting_go: asyncio.TimerHandle | None = None

    def __post_init__(self) -> None:
        self._queue = FairQueue(self.doing)

    async def run(self, user: int, work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run `work` in the user's turn. Returns what it returns, and raises what it raises."""
        async with self._queue.turn(user):
            try:
                return await asyncio.to_thread(self._ask, partial(work, *args, **kwargs))
            except TimeoutError:
                raise Refusal(f"That takes over {self.seconds} seconds. {self.advice}") from None
            except MemoryError:
                raise Refusal(f"That takes too much memory. {self.advice}") from None
            finally:
                if self._letting_go:
                    self._letting_go.cancel()
                self._letting_go = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.let_go)

    def let_go(self) -> None:
        """Stop the processes that have no work."""
        while process := self._take_idle():
            process.stop()

    def _take_idle(self) -> _Process | None:
        with suppress(IndexError):  # popping is one step, which another thread cannot come between
            while not (process := self._idle.pop()).is_running:
                process.stop()
            return process
        return None

    def _ask(self, work: Callable[[], R]) -> R:
        process, is_fit = self._take_idle() or _Process(self.mebibytes), False
        try:
            answer = process.call(work, self.seconds)
            is_fit = process.worked < WORN_SECONDS and not isinstance(answer, MemoryError | RuntimeError)
        finally:
            if is_fit:
                self._idle.append(process)
            else:
                process.stop()
        if isinstance(answer, Exception):
            raise answer
        return cast("R", answer)
