"""Players' own text, made safe to put in a message."""

import re

from rules.names import one_line

# Inline marks anywhere, block marks at the start, and the colon that would turn an address into a link.
_MARKDOWN = re.compile(r"[\\*_~`|\[]|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.|:(?=//)|@(?=everyone|here)")


def plain(text: str) -> str:
    """One line that Discord shows as it was typed. Pings are off for every message unless it asks for them."""
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))


def bold(text: str) -> str:
    return f"**{plain(text)}**"
