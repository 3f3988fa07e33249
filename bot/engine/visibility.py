"""Who may see what. Every reply, card, suggestion, journal line and export asks here.

An unseen NPC is known only to its holders. A named one is known to all, but its numbers only to whoever runs it.
An open character hides nothing, and its rolls against a named NPC hide only the reasons for the numbers.
A secret effect is known to its character's players and to the World.
A lore page is known to its holders and to whoever it has been revealed to. A secret side never leaves its holders.
"""

from collections.abc import Iterable
from typing import Final

from bot.engine.permissions import controllers
from bot.engine.state import Call, Character, Invention, LorePage, Note, Secrecy
from bot.engine.table import Table
from bot.engine.tags import characters_in
from bot.store.journal import Line
from bot.store.readers import Readers, may_read
from rules.core import Refusal
from rules.play import Step
from rules.sheet import Effect

Viewer = int | None  # a user, or EVERYONE
EVERYONE: Final = None  # the whole table, as a viewer or as a line's readers


def knows_of(character: Character, viewer: Viewer) -> bool:
    """Whether the viewer may learn that a character exists."""
    return not character.unseen or viewer in character.holders


def is_known(character: Character) -> bool:
    """Whether the whole table knows of a character."""
    return knows_of(character, EVERYONE)


def is_in_full_view(character: Character) -> bool:
    """Whether the table knows of a character, and has seen its description and portrait too."""
    return is_known(character) and not character.veiled


def secret_readers(subject: Character | LorePage) -> set[int]:
    """Who may read a secret side. Running an NPC as the World is not enough."""
    stand_ins = set(subject.stand_ins) if isinstance(subject, Character) else set()
    return (set(subject.holders) - stand_ins) | {subject.owner}


def seen_secret(subject: Character | LorePage, viewer: Viewer) -> str:
    """A character's or a page's secret, or nothing if the viewer may not read it."""
    return subject.secret if viewer in secret_readers(subject) else ""


def sees_looks(character: Character, viewer: Viewer) -> bool:
    """Whether the viewer, who knows of a character, may see its description and portrait."""
    return not character.veiled or viewer in secret_readers(character)


def as_seen(character: Character, viewer: Viewer) -> Character:
    """A character less the words and portrait that the viewer may not see. It is for showing, never for saving."""
    if character.secret:
        character = character.but(secret=seen_secret(character, viewer))
    return character if sees_looks(character, viewer) else character.but(description="", portrait="")


def knows_page(page: LorePage, viewer: Viewer) -> bool:
    """Whether the viewer may learn that a page exists, and read all but its secret."""
    return may_read(page.readers, viewer)


def page_as_seen(page: LorePage, viewer: Viewer) -> LorePage:
    """A page that the viewer knows. Only its holders see its secret, and who else has been shown it."""
    if viewer in secret_readers(page):
        return page
    shown_to = page.shown_to and tuple(each for each in page.shown_to if each == viewer)
    return page.but(secret="", aspects=(), shown_to=shown_to)


def knows_item(invention: Invention, viewer: Viewer) -> bool:
    """Whether the viewer may know of an invented item: only its author does, until it is handed out."""
    return invention.author in (None, viewer)


def reads_note(note: Note, viewer: Viewer) -> bool:
    return viewer in note.readers


def sees_numbers(table: Table, character: Character, viewer: Viewer) -> bool:
    """Whether the viewer may see a character's sheet, and the working of its rolls."""
    return character.secrecy is Secrecy.OPEN or (viewer is not EVERYONE and viewer in controllers(table, character))


def numbers_readers(table: Table, *characters: Character) -> set[int] | None:
    """Who may see the numbers of all these characters."""
    hidden = [controllers(table, each) for each in characters if each.secrecy is not Secrecy.OPEN]
    return set.intersection(*hidden) if hidden else EVERYONE


def change_readers(table: Table, character: Character) -> set[int] | None:
    """Who is told of a change to a character's numbers: whoever may see them, and the actor who made it."""
    readers = numbers_readers(table, character)
    return EVERYONE if readers is EVERYONE else {table.user, *readers}


def effect_readers(table: Table, character: Character, effect: Effect) -> set[int] | None:
    """Who may know of an effect on a character."""
    return with_the_world(table, *controllers(table, character)) if effect.secret else EVERYONE


def seen_effects(table: Table, character: Character, viewer: Viewer) -> list[Effect]:
    """The effects that a character is under now, as far as the viewer may know."""
    effects = character.sheet.effects_at(table.scene.clock) if character.sheet.effects else []
    return [each for each in effects if may_read(effect_readers(table, character, each), viewer)]


def with_the_world(table: Table, *users: int) -> set[int]:
    """These readers and the World. An organiser who only stands in for the World is told no secrets."""
    return {*users, *filter(None, [table.seated_world])}


def secret_keepers(table: Table) -> list[int]:
    """Who reads what is meant for the World alone. Between game sessions that is the organiser, but never in one."""
    if keepers := _worlds_eyes(table):
        return keepers
    raise Refusal("Nobody is the World, and only the World can be sent that. Seat one with /session seat.")


def _worlds_eyes(table: Table) -> list[int]:
    """`secret_keepers`, but empty where that refuses."""
    return [] if table.session.cast and not table.seated_world else table.worlds


def sees_answer(table: Table, call: Call, roller: int, viewer: Viewer) -> bool:
    """Whether the viewer may see what a player rolled for a call. If it is secret, only they and the World may."""
    return not call.ask.secret or viewer == roller or viewer in _worlds_eyes(table)


def seen_steps(table: Table, steps: Iterable[Step], viewer: Viewer) -> list[Step]:
    """The steps of a roll, less those that name someone unknown to the viewer, and less working that is secret."""
    known = [step for step in steps if all(knows_of(each, viewer) for each in named_in(table, step.text))]
    return [seen_working(table, step, viewer) for step in known]


def seen_working(table: Table, step: Step, viewer: Viewer) -> Step:
    """A step with as much of its working as the viewer may see: all, the roller's own part, or none (ruling C14)."""
    open_to = [sees_numbers_of(table, each, viewer) for each in step.about]
    if all(open_to) or not (step.check or step.detail):
        return step
    if not open_to[0]:
        return Step(step.text)
    if step.check:
        return Step(step.text, check=step.check.without_reasons())
    return Step(step.text, detail=step.aside)


def sees_numbers_of(table: Table, character: int, viewer: Viewer) -> bool:
    """`sees_numbers` for an id. Nobody sees those of a deleted character, as they may have been secret."""
    found = table.entities.get(Character, character)
    return found is not None and sees_numbers(table, found, viewer)


def named_in(table: Table, text: str) -> list[Character]:
    """The characters that a text names, including any that this action has deleted."""
    entities = table.entities
    found = (entities.get(Character, each) or entities.before.get((Character, each)) for each in characters_in(text))
    return [each for each in found if isinstance(each, Character)]


def sealed(table: Table, line: Line) -> Line:
    """Narrow a line's readers to those who know of everyone in it, so that no action can name an unseen NPC."""
    readers: Readers = line.readers
    for character in named_in(table, line.text):
        if not is_known(character):
            readers = [holder for holder in character.holders if may_read(readers, holder)]
    return Line(line.text, readers)


def can_reveal(character: Character, secrecy: Secrecy) -> bool:
    """Whether this secrecy is less than a character's own. It only ever lessens, as the table cannot forget."""
    levels = list(Secrecy)
    return levels.index(secrecy) > levels.index(character.secrecy)
