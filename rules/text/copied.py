"""What the rulesets share in reading a sheet that was copied from Discord back as build text."""

import re
from typing import NamedTuple

from rules.core import Refusal

# What may be selected along with a sheet: its buttons, and Discord's line under a private message.
_CONTROLS = re.compile(
    r"^.*Explain\b(?: Description| Secret| Add a secret| Reveal)*+|\[[^\[\]]*+\]|Only you can see this|Dismiss message"
)


class Copied(NamedTuple):
    """A copied sheet as build text."""

    text: str
    is_whole: bool = False  # a whole sheet, whose wounds and worked-out numbers were passed over


def unmarked(sheet: str) -> str:
    """A sheet on one line and without markdown, however it was copied."""
    return " ".join(re.sub(r"\\(.)|\*\*", r"\1", sheet).split())


def earlier_sheet() -> Refusal:
    """The refusal of a sheet that version 0.1 posted, which lacks Attributes as bought and the details of gear."""
    return Refusal(
        "That sheet is from before the bot was upgraded, and leaves out part of the build. Copy a new /sheet,"
        " or name the character in the like option of /character create."
    )


def cut_short() -> Refusal:
    return Refusal(
        "That copy lacks the small print at the foot of the sheet, which holds part of the build. Copy it all."
    )


def whole_sheet(above: str, build: str, below: str) -> Copied:
    """The build that a ruleset found in a sheet, with the description from above it and what was typed below."""
    if "…" in build:
        raise Refusal("That sheet was too long to be shown whole. Use /character export, and send the file.")
    lines = [build, _CONTROLS.sub("", below)]
    above = re.split("🔒|:lock:", above)[0]  # an NPC's secret must not become its description
    opening, closing = above.find("“"), above.rfind("”")
    if 0 <= opening < closing:
        lines.append(f"Description: {{{above[opening + 1 : closing]}}}")
    return Copied("\n".join(lines), is_whole=True)
