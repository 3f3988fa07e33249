"""A roll's totals and working, as Discord markdown."""

from collections.abc import Iterator

from bot.present.text import clip, plain
from rules.dice.expression import Chain, DiceTerm, Group, Labelled, Node, Number, Signed, Value
from rules.dice.pools import Pool
from rules.dice.rolling import Outcome, Roll

_BEFORE_COMMENT = " · "
_LEAST_PER_DIE = len("1, ")


def describe(roll: Roll, room: int = 1800) -> str:
    """For each roll, its totals and comment, then its working.

    To fit `room` it gives up the dice, then the ends of the comment and the expression. It never gives up a total,
    and the totals take at most 1,148 characters.
    """
    if not roll.others:
        return _described(roll, _totals(roll), room)
    rolls = [(each, _totals(each)) for each in (roll, *roll.others)]
    share = (room - sum(len(totals) + 1 for _, totals in rolls)) // len(rolls)
    return "\n".join(_described(each, totals, len(totals) + share) for each, totals in rolls)


def _described(roll: Roll, totals: str, room: int) -> str:
    expression = roll.expression
    comment = _BEFORE_COMMENT + plain(expression.comment) if expression.comment else ""
    if roll.dice_rolled * _LEAST_PER_DIE <= room:
        working = _written(expression.root, iter(roll.outcomes[0].pools)) if expression.repeat == 1 else _repeats(roll)
        text = f"{totals}{comment}\n{working}"
        if len(text) <= room:
            return text
    notation = "\n" + plain(expression.notation)
    spare = room - len(totals)
    comment = _clip(comment, max(spare // 2, spare - len(notation)))
    return totals + comment + _clip(notation, spare - len(comment))


def _totals(roll: Roll) -> str:
    """The totals in bold. A comparison answers yes or no, and a natural 20 or 1 is marked."""
    outcome = roll.outcomes[0]
    if len(roll.outcomes) > 1:
        return ", ".join([f"**{_result(roll, each)}**" for each in roll.outcomes])
    if outcome.compared and (comparison := roll.expression.comparison):
        left, right = map(_number, outcome.compared)
        text = f"**{left}** {comparison[1]} {right}: **{_result(roll, outcome)}**"
    else:
        text = f"**{outcome.total}**"
    return f"{text} ✨ natural {outcome.natural}" if outcome.natural else text


def _result(roll: Roll, outcome: Outcome) -> str:
    if roll.expression.comparison:
        return "yes" if outcome.total else "no"
    return str(outcome.total)


def _number(value: Value) -> str:
    return str(value) if value == int(value) else f"{float(value):g}"


def _repeats(roll: Roll) -> str:
    """The working of a repeated roll: its notation, then a line for each time."""
    lines = [plain(roll.expression.notation)]
    for outcome in roll.outcomes if roll.dice_rolled else ():
        total = _number(outcome.compared[0]) if outcome.compared and roll.expression.comparison else outcome.total
        natural = f" ✨ natural {outcome.natural}" if outcome.natural else ""
        lines.append(f"{total}: {_written(roll.expression.root, iter(outcome.pools))}{natural}")
    return "\n".join(lines)


def _written(node: Node, pools: Iterator[Pool], struck: bool = False) -> str:
    """A node with its dice. Inside something already `struck` through, another strike would undo the first."""
    if type(node) is DiceTerm:
        return f"{node.text} ({_faces(next(pools), struck)})"
    if type(node) is Chain:
        text = _written(node.first, pools, struck)
        for symbol, operand in node.rest:
            shown = operand.digits if type(operand) is Number else _written(operand, pools, struck)
            text += rf" \* {shown}" if symbol == "*" else f" {symbol} {shown}"
        return text
    if isinstance(node, Number):
        return node.digits
    if isinstance(node, Signed):
        return node.signs + _written(node.term, pools, struck)
    if isinstance(node, Labelled):
        return _written(node.term, pools, struck) + "".join(" " + plain(f"[{label}]") for label in node.labels)
    assert isinstance(node, Group)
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
    """Each die: marked if it exploded, struck through if it was dropped, and after any faces that it replaced."""
    if len(pool.values) == 1 and pool.kept and not pool.replaced:
        return str(pool.values[0])
    faces = [str(value) for value in pool.values]
    strike = "" if struck else "~~"
    for index in pool.exploded:
        faces[index] = f"{pool.values[index]}!"
    if len(pool.kept) < len(faces):
        for index in set(range(len(faces))).difference(pool.kept):
            faces[index] = f"{strike}{faces[index]}{strike}"
    for index, earlier in reversed(pool.replaced):
        faces[index] = f"{strike}{earlier}{strike}→{faces[index]}"
    return ", ".join(faces)


def _clip(escaped: str, room: int) -> str:
    """Like `clip`, but nothing at all where there is no room for a word."""
    return clip(escaped, room) if len(escaped) <= room or room > len(_BEFORE_COMMENT) else ""
