"""Asking a player what they meant in the middle of an action, so that they need not type it again.

The action raises `Unsure`, which changes nothing. The client remembers the action, and runs it again with the answer.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.buttons import Press
from bot.engine.table import Table
from rules.core import Refusal


class Meaning(NamedTuple):
    """One thing that the player may have meant, for a button."""

    label: str
    value: int
    is_risky: bool = False


class Clarify(Press, name="clarify"):
    """Handled in `bot/client/bot.py`, which holds the action that asked."""

    interaction: int
    question: int
    answer: int


class Unsure(Refusal):
    """A refusal with a button for each thing that may have been meant. `question` tells it from others in an action."""

    def __init__(self, table: Table, question: int, text: str, options: Sequence[Meaning]) -> None:
        super().__init__(text)
        self.campaign = table.entities.campaign
        self.options = [(each, Clarify(table.seat.interaction or 0, question, each.value)) for each in options]


def answer_to(table: Table, question: int) -> int | None:
    """The value of the option that the actor chose, if this action has asked them already."""
    return dict(table.seat.answers).get(question)
