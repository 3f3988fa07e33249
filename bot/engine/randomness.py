"""Fair dice, from the operating system's generator."""

import os
import threading
from array import array
from collections.abc import Callable

_BATCH = 1024
_WORD_BYTES = array("I").itemsize
_WORDS = 256**_WORD_BYTES


class SystemDice:
    """Safe to share between threads. `source` gives that many random bytes."""

    def __init__(self, source: Callable[[int], bytes] = os.urandom) -> None:
        self._source = source
        self._unused = array("I")
        self._lock = threading.Lock()

    def roll(self, count: int, sides: int) -> list[int]:
        if not 1 <= sides <= _WORDS:
            raise ValueError(f"a die cannot have {sides} sides")
        # Words past the last whole multiple of `sides` would favour the low faces, so they are thrown away.
        fair = _WORDS - _WORDS % sides
        if count == 1 and (word := self._take(1)[0]) < fair:  # the commonest roll, without the loop
            return [word % sides + 1]
        faces: list[int] = []
        while len(faces) < count:
            faces += [word % sides + 1 for word in self._take(count - len(faces)) if word < fair]
        return faces

    def _take(self, count: int) -> "array[int]":
        with self._lock:
            if len(self._unused) < count:
                self._unused.frombytes(self._source(max(count, _BATCH) * _WORD_BYTES))
            words = self._unused[-count:]
            del self._unused[-count:]
        return words
