"""How a player, a character or a channel is named inside a sentence.

A tag carries the id with the name, so that the journal can be filtered by character, kept secret where it names an
unseen one, and cleared of an erased player. Players cannot type one: control characters are stripped from their text.
"""

import re

TAG = re.compile("\x02(?P<kind>[pc])(?P<id>[0-9]+):(?P<name>[^\x02\x03]*)\x03")
_CREDIT = re.compile(" by \x02p([0-9]+):[^\x02\x03]*\x03\\)$")
OWN_MARK = "\u2060"  # on the bot's own links and rolls: it is invisible, and stripped from players' text too


def tag(kind: str, entity_id: int, name: str) -> str:
    """A name with its id. The kind is `p` for a player, or `c` for a character."""
    return f"\x02{kind}{entity_id}:{name}\x03"


def channel_link(channel: int) -> str:
    """A link to a channel. Its mark tells it from a `<#1>` that a player typed, which is shown as typed."""
    return f"<{OWN_MARK}#{channel}>"


def untagged(text: str) -> str:
    """A sentence as plain text, with bare names."""
    return TAG.sub(lambda found: found["name"], text).replace(OWN_MARK, "")


def characters_in(text: str) -> set[int]:
    """The ids of the characters that a text names."""
    return {int(found) for kind, found, _ in TAG.findall(text) if kind == "c"}


def players_in(text: str) -> set[int]:
    """The ids of the players that a text names."""
    return {int(found) for kind, found, _ in TAG.findall(text) if kind == "p"}


def credited(text: str, verb: str, author: str) -> str:
    """A line that quotes a player, with their tag at its end. It goes if they are erased, whoever recorded it."""
    return f"{text} ({verb} by {author})"


def is_credited_to(text: str, user: int) -> bool:
    """Whether `credited` has marked a line as this user's words."""
    found = _CREDIT.search(text)
    return found is not None and int(found[1]) == user
