"""What every rule is made of: frozen state, injected dice, and refusals."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, Self, TypeVar

from pydantic import BaseModel

T = TypeVar("T")

MOST_READINGS = 4  # of unclear text: each becomes a button


class Refusal(Exception):
    """Something a player may not do. The message is plain text that says why, and what to do next."""


class Unclear(Refusal):
    """Text that is not understood as it stands. Each of its `readings` is a text that may have been meant."""

    def __init__(self, why: str, readings: Iterable[str]) -> None:
        super().__init__(why)
        self.readings = tuple(dict.fromkeys(readings))[:MOST_READINGS]

    def rewritten(self, rewrite: Callable[[str], object]) -> "Unclear":
        """The same refusal for a longer text, with each reading put back where the unclear part stood."""
        return Unclear(str(self), (str(rewrite(each)) for each in self.readings))


class Frozen(
    BaseModel, frozen=True, extra="forbid", revalidate_instances="always", hide_input_in_errors=True, defer_build=True
):
    """State that is stored. Errors hide their input, which could be a secret."""

    def but(self, **changes: object) -> Self:
        """A changed copy. Nothing is checked here: the store validates whatever it saves."""
        return self.model_copy(update=changes)


class Dice(Protocol):
    """Where every rule gets its rolls from, so that a test can script them."""

    def roll(self, count: int, sides: int) -> Sequence[int]:
        """`count` faces, each from 1 to `sides`."""


class Recorded:
    """Dice that note each face that they roll. Given an earlier recording, they repeat its faces first."""

    def __init__(self, dice: Dice, again: Iterable[tuple[int, int]] = ()) -> None:
        self.faces: list[tuple[int, int]] = []  # sides and face
        self._dice, self._again = dice, list(again)[::-1]  # the next face is last, to be popped

    def roll(self, count: int, sides: int) -> Sequence[int]:
        faces: list[int] = []
        while len(faces) < count and self._again and self._again[-1][0] == sides:
            faces.append(self._again.pop()[1])
        faces += self._dice.roll(count - len(faces), sides)
        self.faces += [(sides, face) for face in faces]
        return faces


def shuffled(things: Iterable[T], dice: Dice) -> list[T]:
    """The things in a random order, each order as likely as any other."""
    left = list(things)
    return [left.pop(dice.roll(1, size)[0] - 1) for size in range(len(left), 1, -1)] + left
