"""How a player or a character is named inside a sentence.

A tag carries the id with the name, so that the journal can be filtered by character, kept secret where it names an
unseen one, and cleared of an erased player. Players cannot type one: control characters are stripped from their text.
"""

import re

TAG = re.compile("\x02(?P<kind>[pc])(?P<id>[0-9]+):(?P<name>[^\x03]*)\x03")


def tag(kind: str, entity_id: int, name: str) -> str:
    return f"\x02{kind}{entity_id}:{name}\x03"


def untagged(text: str) -> str:
    return TAG.sub(r"\g<name>", text)


def characters_in(text: str) -> set[int]:
    return {int(found) for kind, found, _ in TAG.findall(text) if kind == "c"}
