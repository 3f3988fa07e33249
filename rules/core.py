"""What every rule is made of: frozen state, injected dice, and refusals."""

from collections.abc import Sequence
from typing import Protocol, Self

from pydantic import BaseModel


class Refusal(Exception):
    """Something a player may not do. The message is plain text that says why, and what to do next."""


class Frozen(BaseModel, frozen=True, extra="forbid", revalidate_instances="always", hide_input_in_errors=True):
    """State that is stored. Errors hide their input, which could be a secret."""

    def but(self, **changes: object) -> Self:
        """A changed copy. Nothing is checked here: the store validates whatever it saves."""
        return self.model_copy(update=changes)


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> Sequence[int]:
        """`count` faces, each from 1 to `sides`."""
