"""One page of a long list, for every list that has Back and More, or Later and Earlier."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Paged(NamedTuple, Generic[T]):
    items: Sequence[T]
    number: int  # from 0
    more: bool


def paged(number: int, size: int, find: Callable[..., Sequence[T]]) -> Paged[T]:
    """A page of what `find(most=, skip=)` finds. It is asked for one too many, to tell whether there are more."""
    number = max(0, number)
    found = find(most=size + 1, skip=number * size)
    return Paged(found[:size], number, len(found) > size)
