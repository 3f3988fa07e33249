"""Runs heavy work in a process of its own: a busy thread would hold the interpreter, and everyone's rolls with it."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from rules.core import Refusal

P = ParamSpec("P")
R = TypeVar("R")

AT_ONCE = 2


@dataclass
class Workers:
    doing: str
    seconds: int
    mebibytes: int
    advice: str  # for work that needs more of either
    _running: int = 0

    async def run(self, work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Returns what `work` returns, and raises what it raises."""
        if self._running >= AT_ONCE:
            raise Refusal(f"Others are {self.doing} just now. Try again in a moment.")
        self._running += 1
        try:
            return await asyncio.to_thread(self._ask, partial(work, *args, **kwargs))
        finally:
            self._running -= 1

    def _ask(self, work: Callable[[], R]) -> R:
        command, root = (
            [sys.executable, "-m", "bot.jobs.worker_process", str(self.mebibytes)],
            Path(__file__).parents[2],
        )
        try:
            ended = subprocess.run(
                command, input=pickle.dumps(work), capture_output=True, timeout=self.seconds, cwd=root
            )
        except subprocess.TimeoutExpired:
            raise Refusal(f"That takes over {self.seconds} seconds. {self.advice}") from None
        if ended.returncode < 0:  # the JSON parser aborts when memory runs out
            answer: R | Exception = MemoryError()
        else:
            ended.check_returncode()
            answer = pickle.loads(ended.stdout)
        if isinstance(answer, MemoryError):
            raise Refusal(f"That takes too much memory. {self.advice}")
        if isinstance(answer, Exception):
            raise answer
        return answer
