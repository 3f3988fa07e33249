"""What the parts of an export share: ids, lines with tags, and how a fault in a file is named."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from bot.engine.tags import TAG, tag
from rules.core import Refusal
from rules.game import Game
from rules.settings import Settings
from rules.text.cleaning import cleaned, in_lines, one_line

Json = dict[str, Any]

MOST_SEATS = 1000  # everyone who has ever joined

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _is_id(text: str) -> bool:
    return bool(re.fullmatch("[1-9][0-9]{0,18}", text)) and int(text) < 2**63


def _id(text: str) -> str:
    if not _is_id(text):
        raise ValueError("this is not an id")
    return text


def is_sound(line: str) -> bool:
    """Whether a journal line's only control characters are those of well-formed tags."""
    tags_hold = all(_is_id(number) and name.strip() for _, number, name in TAG.findall(line))
    return bool(line.strip()) and tags_hold and not _CONTROL.search(TAG.sub(r"\g<name>", line))


def _line(line: str) -> str:
    if not is_sound(line):
        raise ValueError("this is empty, or holds a control character or a broken name")
    return line


def _paragraphs(text: str) -> str:
    if cleaned(text).split() != text.split():
        raise ValueError("this holds a control character")
    return in_lines(text)


Id = Annotated[str, AfterValidator(_id)]
Paragraphs = Annotated[str, AfterValidator(_paragraphs)]
TaggedLine = Annotated[str, AfterValidator(_line)]


class Source(NamedTuple):
    """What every part may need to know of the file that is being read."""

    game: Game[Any]
    ruleset: str
    settings: Settings
    exporter: int
    seats: set[str]
    new_ids: dict[str, int]  # for each id in the file; one that the file does not define gets an id of nothing

    def renumbered(self, text: str) -> str:
        """A text whose tags carry the characters' new ids."""

        def retagged(found: re.Match[str]) -> str:
            return tag("c", self.new_ids[found["id"]], found["name"]) if found["kind"] == "c" else found[0]

        return TAG.sub(retagged, text)

    def check_seated(self, users: Sequence[str]) -> None:
        """Refuse a list of players that holds a stranger, or anyone twice."""
        if strangers := [each for each in users if each not in self.seats]:
            raise Refusal(f"its player {strangers[0]} is not among the players")
        each_once(users, "player")


def fault(where: str, what: str) -> Refusal:
    """The refusal of a file that has a fault at this place."""
    return Refusal(
        f"That file has a fault at {one_line(where)[:120]}: {what.rstrip('.')}. Nothing was imported."
        " Mend the file, or export the campaign again."
    )


def fault_at(path: Sequence[int | str], message: str) -> Refusal:
    """A fault at a path through the JSON. Lists are counted from 1, as whoever opens the file would."""
    where = ", ".join(f"number {step + 1}" if isinstance(step, int) else step for step in path).replace(", num", " num")
    return fault(where, message.removeprefix("Value error, "))


@contextmanager
def at(where: str) -> Iterator[None]:
    """Turn any refusal into a fault of the file at this place."""
    try:
        yield
    except Refusal as why:
        raise fault(where, str(why)) from None


def each_once(things: Iterable[str], what: str) -> None:
    """Refuse a list that holds anything twice."""
    seen = set()
    for thing in things:
        if thing in seen:
            raise Refusal(f"the {what} {thing} is there twice")
        seen.add(thing)
