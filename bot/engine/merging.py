"""Takes one change out of an entity that has been changed again since."""

from typing import Any, TypeVar, get_args

from rules.core import Frozen

F = TypeVar("F", bound=Frozen)


def without_change(now: F, before: F, after: F) -> F:
    """`now`, less the change from `before` to `after`. Where a later change set the same value, that one stands."""
    reverted: dict[str, object] = {}
    for name, field in type(now).model_fields.items():
        present, old, new = (getattr(each, name) for each in (now, before, after))
        if old == new:
            continue
        if present == new:
            reverted[name] = old
        elif isinstance(present, Frozen) and type(present) is type(old) is type(new):
            reverted[name] = without_change(present, old, new)
        elif ... in get_args(field.annotation):  # a tuple of any length
            reverted[name] = _list_without_change(present, old, new)
    return now.but(**reverted)


def _list_without_change(now: tuple[Any, ...], before: tuple[Any, ...], after: tuple[Any, ...]) -> tuple[Any, ...]:
    """The earlier list, less what has been removed since and with what has been added."""
    merged = [each for each in before if each in now or each not in after]
    for place, each in enumerate(now):
        if each not in after and each not in merged:
            merged.insert(place, each)
    return tuple(merged)
