"""Story that no action has to write: who is met, hurt or killed, and who The Traveller is, seen from what it saved."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from bot.engine import personas
from bot.engine.state import Beat, Character, Happening, Player, Session
from bot.engine.table import Table
from bot.engine.tags import characters_in
from bot.engine.visibility import EVERYONE, as_seen, is_known, sealed, secret_readers
from bot.store.entities import Entity
from bot.store.journal import Line
from rules.sheet import Kind, Sheet
from rules.text.details import in_short

_LATER = re.compile(r"(?<=\.) Later: [^\x03]*$")  # after the last tag, so never part of a name


class Undescribed(NamedTuple):
    """NPCs that have just come into play, whose looks the actor can now show the table. Of copies, only one."""

    npcs: list[Character]


def notice(table: Table, began: int) -> None:
    """Add to the story whatever this action's saves show.

    `began` is an id from the action's start. Anything with an older revision was restored by an undo, story and all.
    """
    changes = ((before, table.entities.get(*key)) for key, before in table.entities.before.items())
    saved = [(before, after) for before, after in changes if after and after.revision >= began]
    newcomers = [after for before, after in saved if _is_known_npc(after) and not _is_known_npc(before)]
    for met in meet(table, newcomers):
        if table.undo.settled:  # the table has still met them if the rest of the action is undone
            table.undo.settled.entities[Happening, met.id] = met
    _offer_to_describe(table, newcomers)
    may_change_persona = False
    for before, after in saved:
        if isinstance(before, Character) and isinstance(after, Character) and is_known(after):
            _compare(table, before, after)
        elif isinstance(after, Happening):
            _seal(table, after)
        is_persona = isinstance(after, Character) and after.sheet.kind is Kind.TRAVELLER
        may_change_persona |= is_persona or isinstance(after, Session | Player)
    if may_change_persona:
        personas.follow_persona(table)


def _is_known_npc(entity: Entity | None) -> TypeGuard[Character]:
    return isinstance(entity, Character) and entity.is_npc and is_known(entity)


def _offer_to_describe(table: Table, newcomers: list[Character]) -> None:
    by_looks: dict[str, Character] = {}
    for npc in newcomers:
        if npc.veiled and table.user in secret_readers(npc):
            by_looks.setdefault(npc.description, npc)
    if by_looks:
        table.asides.append(Undescribed(list(by_looks.values())))


def _seal(table: Table, happening: Happening) -> None:
    """Keep a sentence that names an unseen NPC from those who do not know of it, as a journal line is kept."""
    readers = sealed(table, Line(happening.text, happening.readers)).readers
    if readers is not None and readers != happening.readers:
        table.save(happening.but(readers=tuple(readers)))


def _compare(table: Table, before: Character, after: Character) -> None:
    """Tell of a character who has died, retired, been hurt or been healed."""
    sheet: Sheet = after.sheet
    was: Sheet = before.sheet
    if sheet.dead and not was.dead:
        table.chronicle(Beat.DIED, f"{after} dies.", EVERYONE)
        if sheet.kind is Kind.TRAVELLER:
            personas.offer_next(table, after)
    elif was.dead and not sheet.dead:
        _take_back_death(table, after)
    elif not after.is_npc and after.retired and not before.retired:
        table.chronicle(Beat.LOST, f"{after} retires.", EVERYONE)
    elif not after.is_npc and sheet.is_worse_than(was):
        table.chronicle(Beat.HURT, f"{after} is hurt: {table.game.status(sheet, True)}.", EVERYONE)
    elif not after.is_npc and was.is_worse_than(sheet):
        _tell_recovery(table, after)


def _tell_recovery(table: Table, character: Character) -> None:
    """Add how a character stands now to their latest hurt of this game session, so that it does not seem to last."""
    hurts = [each for each in _so_far(table, Beat.HURT) if character.id in characters_in(each.text)]
    if hurts:
        now = table.game.status(character.sheet, True) or "healed"
        table.save(hurts[-1].but(text=f"{_LATER.sub('', hurts[-1].text)} Later: {now}."))


def meet(table: Table, whom: Sequence[Character | str]) -> list[Happening]:
    """Write that NPCs, or voices that have no sheet, appear. Each does so once in a game session."""
    earlier = _so_far(table, Beat.MET) if whom else []
    return [_appearance(table, who, earlier) for who in whom]


def _appearance(table: Table, who: Character | str, earlier: list[Happening]) -> Happening:
    start = f"{who} appears."
    for happening in earlier:
        if happening.text.startswith(start):
            return happening
    if isinstance(who, str):  # the name is its player's own words
        return table.chronicle(Beat.MET, start, EVERYONE, author=table.user)
    looks = in_short(as_seen(who, EVERYONE).description)
    return table.chronicle(Beat.MET, f"{start} {looks}".strip(), EVERYONE)


def _take_back_death(table: Table, character: Character) -> None:
    """Take a death out of the story, as when the tracker's Back has rewound it."""
    for happening in _so_far(table, Beat.DIED):
        if character.id in characters_in(happening.text):
            table.entities.delete(happening)


def _so_far(table: Table, beat: Beat) -> list[Happening]:
    """This game session's happenings of one kind."""
    return table.entities.in_state_with(Happening, Happening.recapped_in(table.episode), "beat", beat)
