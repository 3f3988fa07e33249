"""What an Aspect plays: its public pitch, its private brief, and the NPCs and pages that are tied to it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine import ties
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, holds, may, require
from bot.engine.state import Brief, Character, LorePage
from bot.engine.table import Table
from bot.engine.ties import Tied
from bot.engine.undo_terms import UndoBy
from bot.engine.visibility import seen_secret
from bot.store.entities import new_id
from rules.core import Refusal
from rules.rotation.cast import Aspect
from rules.rotation.stages import Event, Took
from rules.text.names import fold, without_the
from rules.text.wording import listed

LONGEST_PITCH, LONGEST_BRIEF = 200, 1500
MOST_BRIEFS = 50  # for each player; beyond that the oldest goes
MOST_CHOICES = 25  # of NPCs, and of pages


class BriefView(NamedTuple):
    """An Aspect's brief, and what its player holds."""

    aspect: Aspect
    text: str
    npcs: list[Character]
    pages: list[LorePage]
    secret: str  # of the first NPC


class BriefWaits(NamedTuple):
    """A notice for a player whom someone else made an Aspect. Only their own press can show them the brief."""

    player: int
    aspect: Aspect


class BriefPanel(NamedTuple):
    """For the World: one brief, what it is and could be tied to, and their other briefs."""

    brief: Brief
    tied: list[Tied]
    npcs: list[Character]
    pages: list[LorePage]
    others: list[Brief]
    player: str  # who has taken the Aspect, if anyone
    replaces: bool = False


def briefed(table: Table, aspect: Aspect, pitch: str = "") -> Aspect:
    """An Aspect with the World's brief of that name, made if need be, and tied to their NPC of that name."""
    own = table.entities.owned_by(Brief, table.user)
    brief = next((each for each in reversed(own) if fold(each.name) == fold(aspect.name)), None)
    if brief is None:
        brief = Brief(id=new_id(), name=aspect.name, owner=table.user)
        if len(own) >= MOST_BRIEFS:
            table.entities.delete(min(own, key=lambda each: each.revision))
    tied = tuple(dict.fromkeys([*_namesakes(table, aspect.name), *(each.id for each in ties.tied_to(table, brief))]))
    brief = table.save(brief.but(pitch=pitch or brief.pitch, ties=tied))
    return aspect.but(pitch=brief.pitch, brief=brief.id)


def _namesakes(table: Table, name: str) -> list[int]:
    """The World's NPC of this name, give or take a "The". If there are two, it is the one that the table knows."""
    bare = without_the(name)
    spellings = dict.fromkeys([fold(name), bare, f"the {bare}"])
    rows = (row for each in spellings for row in table.entities.names(Character, table.user, starting=each, most=2))
    found = (table.entities.get(Character, npc) for other, npc in rows if fold(other) in spellings)
    return [each.id for each in found if each and _can_offer(table, each)][:1]


def _can_offer(table: Table, subject: Tied) -> bool:
    is_gone = isinstance(subject, Character) and (subject.walk_on or not subject.is_active)
    return ties.can_tie(subject, table.user) and not is_gone


def send(table: Table, events: Iterable[Event]) -> None:
    """Get its brief to each player who has just become an Aspect. Call it once the cast is saved."""
    for part in (each.part for each in events if isinstance(each, Took)):
        if part.aspect and part.player == table.user:
            ties.keep_in_step(table)
            table.asides += filter(None, [view(table)])
        elif part.aspect:
            table.asides.append(BriefWaits(part.player, part.aspect))


def show(table: Table) -> BriefView | BriefPanel:
    """The player's own brief or, for the World, all of theirs."""
    if own := view(table):
        return own
    if not may(table, Permission.ASPECTS):
        raise Refusal("A brief is for the World, and for whoever plays its Aspect.")
    return panel(table)


def view(table: Table) -> BriefView | None:
    """The actor's own brief. None for a player who is not an Aspect."""
    aspect = table.aspect
    if aspect is None:
        return None
    brief = table.entities.get(Brief, aspect.brief)
    held = [each for each in ties.tied_to(table, brief) if holds(table.user, each)] if brief else []
    npcs = [each for each in held if isinstance(each, Character)]
    pages = [each for each in held if isinstance(each, LorePage)]
    return BriefView(aspect, brief.text if brief else "", npcs, pages, seen_secret(npcs[0], table.user) if npcs else "")


def panel(table: Table, brief: int = 0) -> BriefPanel:
    """The World's view of one of their briefs."""
    shown, entities = find(table, brief), table.entities
    tied = ties.tied_to(table, shown)
    npcs = [each for each in tied if isinstance(each, Character)]
    npcs += [each for each in entities.latest(Character, table.user, most=2 * MOST_CHOICES) if each not in npcs]
    pages = [each for each in tied if isinstance(each, LorePage)]
    own_pages = entities.latest(LorePage, table.user, owner=table.user, most=MOST_CHOICES)
    pages += [each for each in own_pages if each not in pages]
    npcs = [each for each in npcs if each in tied or _can_offer(table, each)]
    parts = table.cast.parts if table.cast else ()
    player = next((table.tag(part.player) for part in parts if part.aspect and part.aspect.brief == shown.id), "")
    others = [each for each in _in_the_cast(table) if each.id != shown.id]
    return BriefPanel(shown, tied, npcs[:MOST_CHOICES], pages[:MOST_CHOICES], others, player)


def find(table: Table, brief: int = 0) -> Brief:
    """One of the World's briefs for the Aspects that are on offer or taken: the first, unless one is named."""
    require(table, Permission.ASPECTS)
    found = next((each for each in _in_the_cast(table) if brief in (0, each.id)), None)
    if found is None:
        raise Refusal("You have no such Aspect on offer or given out. Advertise one with /aspect advertise.")
    return found


def _in_the_cast(table: Table) -> list[Brief]:
    aspects = [*table.cast.offers, *table.cast.aspects] if table.cast else []
    found = table.entities.in_order(Brief, list(dict.fromkeys(aspect.brief for aspect in aspects)))
    return [each for each in found if each.owner == table.user]


def tie(table: Table, brief: int, chosen: Sequence[int], replaced: tuple[type[Tied], ...]) -> BriefPanel:
    """Tie a brief to what was chosen, in place of its ties of these kinds."""
    found = find(table, brief)
    table.undo.by = UndoBy.ACTOR
    kept = [each.id for each in ties.tied_to(table, found) if not isinstance(each, replaced)]
    changed = found.but(ties=tuple(dict.fromkeys([*kept, *chosen])))
    tied = ties.tied_to(table, changed)
    table.save(changed.but(ties=tuple(each.id for each in tied)))
    table.whisper(f"You tie the Aspect {found.name} to {listed(each.name for each in tied) or 'nothing'}.")
    return panel(table, found.id)._replace(replaces=True)


class ShowBrief(Press, name="brief"):
    def act(self, table: Table) -> object:
        return show(table)


class ChooseBrief(Press, name="choose brief", menu="brief"):
    brief: int = 0

    def act(self, table: Table) -> object:
        return panel(table, self.brief)._replace(replaces=True)


class TieNpcs(Press, name="tie npcs", menu="chosen"):
    brief: int
    chosen: tuple[int, ...] = ()

    def act(self, table: Table) -> object:
        return tie(table, self.brief, self.chosen, (Character,))


class TiePages(Press, name="tie pages", menu="chosen"):
    brief: int
    chosen: tuple[int, ...] = ()

    def act(self, table: Table) -> object:
        return tie(table, self.brief, self.chosen, (LorePage,))


class Untie(Press, name="untie"):
    brief: int

    def act(self, table: Table) -> object:
        return tie(table, self.brief, (), (Character, LorePage))


class OpenBriefForm(Press, name="brief form"):
    brief: int

    def act(self, table: Table) -> object:
        return find(table, self.brief)
