"""Results that many actions share. An action that returns nothing is answered with its journal lines."""

from typing import NamedTuple

from bot.engine.buttons import Press
from rules.core import Refusal


class RefusalWithButton(Refusal):
    """A refusal that one press mends."""

    def __init__(self, why: str, label: str, press: Press) -> None:
        super().__init__(why)
        self.label, self.press = label, press


class Spent(Refusal):
    """The pressed control has been used, or its turn, combat or game session is over. It leaves its message."""


class Confirm(NamedTuple):
    """Nothing has changed yet: the player is asked first."""

    question: str
    label: str
    press: Press


class Confirmed(NamedTuple):
    """The answer to a private question, which it replaces."""


class Download(NamedTuple):
    text: str
    filename: str
    content: bytes
