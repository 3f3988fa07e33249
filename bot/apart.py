"""Runs heavy work in a process of its own: a busy thread would hold the interpreter, and everyone's rolls with it."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

from rules.core import Refusal

P = ParamSpec("P")
R = TypeVar("R")

SECONDS = 120
MEMORY = 1 << 30
AT_ONCE = 2
TOO_HEAVY = "That takes more time or memory than I may use. If it is a file, check that it is an export."

_running = 0


async def apart(work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    """Returns what `work` returns, and raises what it raises."""
    global _running
    if _running >= AT_ONCE:
        raise Refusal("Others are exporting or importing just now. Try again in a minute.")
    _running += 1
    try:
        answer: R | Exception = await asyncio.to_thread(_ask_worker, partial(work, *args, **kwargs))
    finally:
        _running -= 1
    if isinstance(answer, Exception):
        raise answer
    return answer


def _ask_worker(work: Callable[[], R]) -> R | Exception:
    command, root = [sys.executable, "-m", "bot.apart_worker"], Path(__file__).parent.parent
    try:
        ended = subprocess.run(command, input=pickle.dumps(work), capture_output=True, timeout=SECONDS, cwd=root)
    except subprocess.TimeoutExpired:
        raise Refusal(TOO_HEAVY) from None
    if ended.returncode < 0:  # the JSON parser aborts when memory runs out
        raise Refusal(TOO_HEAVY)
    ended.check_returncode()
    answer: R | Exception = pickle.loads(ended.stdout)
    return answer
