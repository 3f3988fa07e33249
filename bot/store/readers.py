"""The per-viewer filter. Every secret row lists its readers, and every query for a viewer asks this."""

from collections.abc import Collection

Readers = Collection[int] | None  # None is everyone

READABLE = "(readers IS NULL OR instr(readers, ',' || :viewer || ','))"


def column(readers: Readers) -> str | None:
    """Readers as they are stored, such as `,1,2,`, which `READABLE` looks for a viewer in."""
    return None if readers is None else f",{','.join(map(str, sorted(readers)))},"


def may_read(readers: Readers, viewer: int | None) -> bool:
    return readers is None or viewer in readers
