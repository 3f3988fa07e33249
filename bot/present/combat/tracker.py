"""The live card of a combat."""

from bot.actions.combat.attacks import ChooseTarget
from bot.actions.combat.rounds import NextTurn, PreviousTurn
from bot.actions.combat.tracker import Details, ShowDetails
from bot.engine.cards import CombatView, Row
from bot.present.messages import DESCRIPTION, Button, Colour, Message, embed
from bot.present.resolution import remedy_buttons
from bot.present.text import clip, mentions, plain

_MARKS = len("50. ▶ **** · \n")
_LEAST_STATUS = 20


def _order(rows: list[Row], turn: int) -> str:
    """If the whole does not fit, every row gets an equal share of the room."""
    if not rows:
        return "Nobody is fighting yet. The World adds combatants with `/combat add`."
    whole = _lines(rows, turn, DESCRIPTION)
    return whole if len(whole) <= DESCRIPTION else _lines(rows, turn, DESCRIPTION // len(rows) - _MARKS)


def _lines(rows: list[Row], turn: int, room: int) -> str:
    lines = []
    for number, row in enumerate(rows, 1):
        name = _shortened(row.name, room - _LEAST_STATUS if row.status else room)
        status = f" · {clip(plain(row.status), room - len(name))}" if row.status else ""
        if row.id == turn:
            name = f"▶ **{name}**"
        elif row.out:
            name = f"~~{name}~~"
        lines.append(f"{number}. {name}{status}")
    return "\n".join(lines)


def _shortened(name: str, room: int) -> str:
    """The end is kept, because that is where copies differ."""
    if len(whole := plain(name)) <= room:
        return whole
    end = plain(name[-4:])
    return clip(whole, room - len(end)) + end


def combat(view: CombatView) -> Message:
    step, order = view.combat.step, _order(view.rows, view.combat.turn)
    title = " · ".join(filter(None, [f"Combat, round {view.combat.round}", plain(view.place)]))
    buttons = [
        Button("Attack", ChooseTarget(), "danger"),
        Button("Next", NextTurn(step), "primary"),
        Button("Back", PreviousTurn(step)),
        Button("Details", ShowDetails()),
        *remedy_buttons(view.remedies[:5], named=True),
    ]
    return Message(
        f"{mentions(view.up)} your turn." if view.up else "", embed(Colour.COMBAT, title, order), buttons, view.up
    )


def details(result: Details) -> Message:
    order = _order(result.rows, result.turn)
    return Message(embed=embed(Colour.COMBAT, f"Round {result.round}, as you know it", order))
