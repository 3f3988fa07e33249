"""How often one user may use the bot."""

from collections import Counter

from rules.core import Refusal

USUAL_RATE = 600  # a minute, for each user


class RateLimit:
    def __init__(self, rate: int = USUAL_RATE) -> None:
        self._rate = rate
        self._minute, self._counts = 0, Counter[int]()

    def count(self, user: int, now: float) -> None:
        """Count one interaction, and refuse it if it is over the user's rate for this minute."""
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[user] += 1
        if self._counts[user] > self._rate:
            raise Refusal(f"That is over {self._rate} commands in a minute. Wait a moment, and try again.")
