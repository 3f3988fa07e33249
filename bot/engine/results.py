"""Results that many actions share. An action that returns nothing is answered with its journal lines."""

import re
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
    """The result of a press that answers a private question. The journal's lines replace that question."""


class Download(NamedTuple):
    """A file for the player, with a few words about it."""

    text: str
    filename: str
    content: bytes


def file_stem(name: str, otherwise: str) -> str:
    """A name as the start of a file's, in plain letters and digits."""
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or otherwise
