"""The live cards of a combat and of a call for a roll."""

from bot.actions.cards import CallView, CombatView
from bot.actions.combat import Details
from bot.present.bouts import steps_text
from bot.present.messages import DESCRIPTION, Button, Colour, Message, embed
from bot.present.text import clip, mentions, plain
from rules.names import listed

_UP = "▶ "


def _order(rows: list[tuple[str, str, bool, bool]]) -> str:
    """Each row is a name, a status, whether it is up, and whether it is out. Every row gets an equal share of room."""
    room, lines = DESCRIPTION // max(1, len(rows)) - 14, []
    for number, (name, status, up, out) in enumerate(rows, 1):
        name = clip(plain(name), room - 10 * bool(status))
        shown = f"{_UP}**{name}**" if up else f"~~{name}~~" if out else name
        lines.append(f"{number}. {shown} · {clip(plain(status), room - len(name))}" if status else f"{number}. {shown}")
    return "\n".join(lines) or "Nobody is fighting yet. The World adds combatants with `/combat add`."


def combat(view: CombatView) -> Message:
    turn, step = view.combat.turn, view.combat.step
    order = _order([(row.name, row.status, row.id == turn, row.out) for row in view.rows])
    title = " · ".join(filter(None, [f"Combat, round {view.combat.round}", plain(view.place)]))
    buttons = [
        Button("Attack", ("choose target",), "danger"),
        Button("Next", ("next", step), "primary"),
        Button("Back", ("back", step)),
        Button("Details", ("combat details",)),
    ]
    return Message(
        f"{mentions(view.up)} your turn." if view.up else "", embed(Colour.COMBAT, title, order), buttons, view.up
    )


def details(result: Details) -> Message:
    order = _order([(each.name, status, each.id == result.turn, each.sheet.dead) for each, status in result.rows])
    return Message(embed=embed(Colour.COMBAT, f"Round {result.round}, as you know it", order))


def call(view: CallView) -> Message:
    waiting = [f"⏳ {listed(plain(each.name) for each in view.waiting)}"] if view.waiting else []
    results = steps_text(
        (step for _, steps in view.call.answers for step in steps), DESCRIPTION - len("".join(waiting)) - 1
    )
    ask = view.call.ask
    title = plain(view.call.label) + (f" in D{ask.difficulty}" if ask.difficulty else "")
    made = embed(Colour.CHARACTER, title, "\n".join([results, *waiting]).strip())
    asked = [each.id for each in view.waiting]
    return Message(
        mentions(asked), made, [Button("Roll", ("answer call", view.call.id), "primary")] * bool(asked), asked
    )
