"""What every autocomplete shares. Suggestions pass the same filter as replies, and actions resolve the value again."""

from collections.abc import Mapping

from rules.text.names import fold

MOST_SUGGESTIONS = 25


Filled = Mapping[str, str]  # the command's other options, as typed so far


Suggestions = list[str] | dict[str, str]  # values, or values by their labels


def matching(typed: str, names: list[str]) -> list[str]:
    key = fold(typed)
    return sorted((name for name in names if key in fold(name)), key=lambda name: not fold(name).startswith(key))
