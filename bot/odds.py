"""Exact odds, in a process of their own: icepool would hold the interpreter, and everyone's rolls with it."""

import asyncio
import pickle
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from rules.core import Refusal

SECONDS = 4
AT_ONCE = 2


class Chances(NamedTuple):
    notation: str
    mean: str
    lowest: int
    highest: int
    target: int | None
    at_least: str
    cutoff: int | None
    chart: bytes


class Calculator:
    def __init__(self) -> None:
        self._running = 0

    async def odds(self, notation: str, target: int | None) -> Chances:
        if self._running >= AT_ONCE:
            raise Refusal("Others are working out odds just now. Try again in a few seconds.")
        self._running += 1
        try:
            return await asyncio.to_thread(_ask_worker, notation, target)
        finally:
            self._running -= 1


def _ask_worker(notation: str, target: int | None) -> Chances:
    command, root = [sys.executable, "-m", "bot.odds_worker"], Path(__file__).parent.parent
    try:
        question = pickle.dumps((notation, target))
        output = subprocess.run(command, input=question, capture_output=True, timeout=SECONDS, check=True, cwd=root)
    except subprocess.TimeoutExpired:
        raise Refusal(f"Those odds take over {SECONDS} seconds to work out. Try fewer or smaller dice.") from None
    answer: Chances | str = pickle.loads(output.stdout)
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer
