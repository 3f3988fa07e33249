"""What every autocomplete shares. Suggestions pass the same filter as replies, and actions resolve the value again.

A suggestion can have a label that differs from its value, and some clients then send the label. So a label is a name
that the suggester finds when it is typed, then a note: `Guard (template)`, `bow: 1d20 + 6` or `Grace · 60% in D20`.
A note that can change from one minute to the next takes the last form.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.engine.table import Table
from rules.core import Refusal
from rules.text.names import just_names

MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100

Filled = Mapping[str, str]  # the command's other options, as typed so far
Suggestions = list[str] | dict[str, str]  # values, or values by their labels
Suggester = Callable[[Table, str, Filled], Suggestions]

_START_OF_NOTE = re.compile(r" \(|: | · ")
_MOST_NAMES_TRIED = 4  # a name can itself hold a bracket or a colon


def matching(typed: str, names: list[str]) -> list[str]:
    """The names that hold what was typed, those that start with it first."""
    return just_names("", names).suggest(typed)


def offered(found: Suggestions) -> dict[str, str]:
    """Values by their labels, as a player is shown them."""
    labelled = found if isinstance(found, dict) else {name: name for name in found}
    fitting = [(label, value) for label, value in labelled.items() if len(value) <= LONGEST_SUGGESTION]
    return {label[:LONGEST_SUGGESTION].rstrip(): value for label, value in fitting[:MOST_SUGGESTIONS]}


def may_be_label(text: str) -> bool:
    """Whether an option's text has the shape of a suggestion's label."""
    return len(text) <= LONGEST_SUGGESTION and _START_OF_NOTE.search(text) is not None


def without_labels(table: Table, suggesters: Mapping[str, Suggester], filled: Filled) -> dict[str, str]:
    """The options, with each suggestion's label replaced by its value."""
    values = dict(filled)
    for option, suggester in suggesters.items():
        if may_be_label(values.get(option, "")):
            with suppress(Refusal):  # nothing is suggested here, and the action will say why
                values[option] = _value_of(values[option], table, suggester, values)
    return values


def _value_of(text: str, table: Table, suggester: Suggester, filled: Filled) -> str:
    """Ask for the suggestions for the name before the note, and look for the text among their labels."""
    for note in list(_START_OF_NOTE.finditer(text))[:_MOST_NAMES_TRIED]:
        name = text[: note.start()]
        found = offered(suggester(table, name, filled))
        if text in found.values():
            break
        if text in found:
            return found[text]
        if note[0] == " · " and name in found.values():  # clients cache suggestions, so such a note can be out of date
            return text if text in offered(suggester(table, text, filled)).values() else name
    return text
