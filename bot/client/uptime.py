"""Measures the time that must not count against a deadline: the bot was asleep or cut off, or its clock was changed."""

from discord.utils import utcnow

LONGEST_SILENCE = 45  # seconds between two signs of life, from a bot that is awake


class Uptime:
    """Watches the clock between signs of life. Until the bot has a regular pulse, a silence proves nothing."""

    def __init__(self) -> None:
        self.has_pulse = False
        self._last = utcnow().timestamp()

    def lost(self) -> float:
        """The seconds lost since the last call: usually none, and below zero if the clock has been put back."""
        last, self._last = self._last, utcnow().timestamp()
        silence = self._last - last
        return silence if self.has_pulse and abs(silence) > LONGEST_SILENCE else 0
