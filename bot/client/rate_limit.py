"""What is checked before any work: that an interaction is new, and that its user is within their rate."""

from collections import Counter

from rules.core import Refusal

USUAL_RATE = 600  # a minute, for each user
_REMEMBERED = 4096


class Gate:
    def __init__(self, rate: int = USUAL_RATE) -> None:
        self._rate = rate
        self._seen: dict[int, None] = {}
        self._minute, self._counts = 0, Counter[int]()

    def is_new(self, interaction: int) -> bool:
        """The journal catches a repeat for good. This catches one that writes nothing, such as a plain roll."""
        if interaction in self._seen:
            return False
        if len(self._seen) >= 2 * _REMEMBERED:
            self._seen = dict.fromkeys(list(self._seen)[-_REMEMBERED:])
        self._seen[interaction] = None
        return True

    def count(self, user: int, now: float) -> None:
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user] += 1
        if self._counts[user] > self._rate:
            raise Refusal(f"That is over {self._rate} commands in a minute. Wait a moment, and try again.")
