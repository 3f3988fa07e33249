"""Rolls, and faults in notation, as Discord markdown."""

import unicodedata
from collections.abc import Iterator

from bot.present.text import clip, plain
from rules.dice.expression import Chain, DiceTerm, Group, Labelled, Node, Number, Signed
from rules.dice.notation import NotationError
from rules.dice.pools import Pool
from rules.dice.rolling import Roll

_BEFORE_COMMENT = " · "
_LEAST_PER_DIE = len("1, ")
_PHONE_COLUMNS = 30


def describe(roll: Roll, room: int = 1800) -> str:
    """The totals and the comment, then the working.

    To fit `room` it gives up the dice, then the ends of the comment and the expression. It never gives up a total,
    and the totals take at most 1,148 characters.
    """
    totals = ", ".join([f"**{total}**" for total in roll.totals])
    comment = plain(roll.expression.comment) if roll.expression.comment else ""
    if comment:
        comment = _BEFORE_COMMENT + comment
    if roll.dice_rolled * _LEAST_PER_DIE <= room:
        text = f"{totals}{comment}\n{_working(roll)}"
        if len(text) <= room:
            return text
    notation = "\n" + plain(str(roll.expression))
    spare = room - len(totals)
    comment = _clip(comment, max(spare // 2, spare - len(notation)))
    return totals + comment + _clip(notation, spare - len(comment))


def point_at(error: NotationError) -> str:
    """The message, over the part of the input that is at fault and a caret."""
    start = max(0, min(error.position - _PHONE_COLUMNS // 2, len(error.text) + 1 - _PHONE_COLUMNS))
    end = start + _PHONE_COLUMNS
    before, after = "…" if start else "", "…" if end < len(error.text) else ""
    line = before + "".join(map(_one_column, error.text[start:end])) + after
    caret = " " * (len(before) + error.position - start) + "^"
    return f"{plain(str(error))}\n```\n{line}\n{caret}\n```"


def _working(roll: Roll) -> str:
    root = roll.expression.root
    if len(roll.totals) == 1:
        return _written(root, iter(roll.pools[0]))
    lines = [plain(str(roll.expression))]
    if roll.dice_rolled:
        for total, pools in zip(roll.totals, roll.pools, strict=True):
            lines.append(f"{total}: {_written(root, iter(pools))}")
    return "\n".join(lines)


def _written(node: Node, pools: Iterator[Pool], struck: bool = False) -> str:
    """A node with its dice. Inside something already `struck` through, another strike would undo the first."""
    if isinstance(node, DiceTerm):
        return f"{node} ({_faces(next(pools), struck)})"
    if isinstance(node, Number):
        return node.digits
    if isinstance(node, Chain):
        text = _written(node.first, pools, struck)
        for symbol, operand in node.rest:
            shown = r"\*" if symbol == "*" else symbol
            text += f" {shown} {_written(operand, pools, struck)}"
        return text
    if isinstance(node, Signed):
        return node.signs + _written(node.term, pools, struck)
    if isinstance(node, Labelled):
        return _written(node.term, pools, struck) + "".join(" " + plain(f"[{label}]") for label in node.labels)
    return node.around(_members(node, pools, struck))


def _members(group: Group, pools: Iterator[Pool], struck: bool) -> list[str]:
    if group.inner:
        return [_written(group.members[0], pools, struck)]
    kept = next(pools).kept
    return [
        _written(member, pools, struck) if struck or index in kept else f"~~{_written(member, pools, True)}~~"
        for index, member in enumerate(group.members)
    ]


def _faces(pool: Pool, struck: bool) -> str:
    faces = list(map(str, pool.values))
    strike = "" if struck else "~~"
    for index in pool.exploded:
        faces[index] += "!"
    if len(pool.kept) < len(faces):
        for index in set(range(len(faces))).difference(pool.kept):
            faces[index] = f"{strike}{faces[index]}{strike}"
    for index, earlier in pool.replaced.items():
        faces[index] = "".join([f"{strike}{face}{strike}→" for face in earlier]) + faces[index]
    return ", ".join(faces)


def _clip(escaped: str, room: int) -> str:
    return clip(escaped, room) if len(escaped) <= room or room > len(_BEFORE_COMMENT) else ""


def _one_column(character: str) -> str:
    """Something one column wide that cannot close a code block, so that the caret stays under its place."""
    if character == "`":
        return "'"
    if character.isspace():
        return " "
    narrow = (
        character.isprintable()
        and character < "\u2300"  # emoji, and most wide scripts, come later
        and unicodedata.east_asian_width(character) != "W"
        and unicodedata.bidirectional(character) not in ("R", "AL", "AN", "NSM")
    )
    return character if narrow else "?"
