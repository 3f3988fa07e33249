"""The live card of a combat, its private details, and its end."""

from bot.actions.combat.aiming import ChooseTarget
from bot.actions.combat.attacks import ShowQuestion
from bot.actions.combat.copies import KeepCopies
from bot.actions.combat.rounds import NextTurn, PreviousTurn
from bot.actions.combat.tracker import CombatDetails, CombatEnded, ShowDetails
from bot.engine.tags import untagged
from bot.engine.views import CombatView, TrackerRow
from bot.present.messages import (
    DESCRIPTION,
    Button,
    Colour,
    Message,
    Reply,
    by_name,
    embed,
    menu,
    news,
)
from bot.present.resolution import remedy_buttons
from bot.present.text import clip, mentions, plain, prose
from rules.game import Section

_MARKS = len("50. ▶ **** · \n")  # all that a row holds besides a name and a status
_LEAST_STATUS = 20  # characters that a long name must leave for its status
_MOST_WAITING = 5  # choices that the tracker lists, oldest first
_MOST_REMEDIES = 5


def _order(rows: list[TrackerRow], turn: int) -> str:
    """The turn order as lines. If the whole does not fit, every row gets an equal share of the room."""
    if not rows:
        return "Nobody is fighting yet. The World adds combatants with `/combat add`."
    whole = _lines(rows, turn, DESCRIPTION)
    return whole if len(whole) <= DESCRIPTION else _lines(rows, turn, DESCRIPTION // len(rows) - _MARKS)


def _lines(rows: list[TrackerRow], turn: int, room: int) -> str:
    """Each row within `room` characters, with whoever is up marked and the dead struck through."""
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
    """A name cut in the middle. Its end is kept, because that is where copies differ."""
    if len(whole := plain(name)) <= room:
        return whole
    end = plain(name[-4:])
    return clip(whole, room - len(end)) + end


def combat(view: CombatView) -> Message:
    """The tracker: the turn order, the choices that are waited for, and a ping for whoever is up."""
    step, order = view.combat.step, _order(view.rows, view.combat.turn)
    title = " · ".join(filter(None, [f"Combat, round {view.combat.round}", plain(view.place)]))
    owed = view.waiting[:_MOST_WAITING]
    waiting = Section("Waiting", [prose(f"{it.about} waits for {it.names}: {it.question}") for it in owed])
    buttons = [
        Button("Attack", ChooseTarget(), "danger"),
        Button("Next", NextTurn(step), "primary"),
        Button("Back", PreviousTurn(step)),
        Button("Details", ShowDetails()),
        *(Button(f"Settle: {untagged(each.about)}", ShowQuestion(each.exchange), "success") for each in owed),
        *remedy_buttons(view.remedies[:_MOST_REMEDIES], named=True),
    ]
    text = f"{mentions(view.up)} your turn." if view.up else ""
    return Message(text, embed(Colour.COMBAT, title, order, [waiting]), buttons, view.up)


def details(result: CombatDetails) -> Message:
    """The turn order with all that this viewer may know, such as their own NPCs' numbers."""
    order = _order(result.rows, result.turn)
    return Message(embed=embed(Colour.COMBAT, f"Round {result.round}, as you know it", order))


def ended(result: CombatEnded) -> Reply:
    """The news, with a menu for the World to keep any of the copies."""
    living = by_name(each for each in result.put_away if not each.sheet.dead)
    menus = menu("Keep in play…", KeepCopies(), living, several=True)
    return Reply(Message(news(result.lines), controls=menus), private=False)
