"""Fresh copies of a template or an NPC for a fight, and putting them away when it ends (ruling A14)."""

from bot.actions.characters import creation
from bot.engine import lookup, whereabouts
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, controls, may, require
from bot.engine.state import WALK_ON, Character, Secrecy
from bot.engine.table import Table
from bot.engine.visibility import as_seen, is_known
from bot.store.entities import new_id
from rules.core import Refusal
from rules.game import Plan
from rules.sheet import Kind
from rules.text.names import Names
from rules.text.wording import listed

TEMPLATE = " (template)"  # after a name, it means the template even if a character has that name


def templates(table: Table) -> Names[str]:
    """The names of the ruleset's ready-made NPCs."""
    pregens = table.game.builds.pregens().values()
    return Names("character", {each.name: each.name for each in pregens if each.kind is Kind.NPC})


def source(table: Table, name: str) -> Character:
    """The character or template that a name means. A template comes as a character with no id."""
    if name.casefold().endswith(TEMPLATE):
        return _template(table, templates(table).find(name[: -len(TEMPLATE)]))
    template = templates(table).get(name)
    if template and not lookup.taken(table, name):  # its whole name means it, even once there is a `Guard 1`
        return _template(table, template)
    try:
        return lookup.find(table, name)
    except Refusal:
        starts = [each for each, _ in templates(table).starting(name)]
        if len(starts) != 1:
            raise
        return _template(table, starts[0])


def made_to_roll(table: Table, named: Named, stays: bool = True) -> Named:
    """The name as it is or, if it means a template and nobody in play, the id of an NPC made from that.

    The NPC `stays` in play, or else is a walk-on.
    """
    if isinstance(named, int) or not named:
        return named
    marked, name = named.casefold().endswith(TEMPLATE), named.casefold().removesuffix(TEMPLATE)
    if not templates(table).starting(name) or not may(table, Permission.BRING_IN):
        return named
    if not marked and table.entities.names(Character, table.user, starting=name, most=1, put_away=False):
        return named
    template = _template(table, templates(table).find(name))
    return (make(table, template, 1, Secrecy.NAMED)[0] if stays else _walk_on(table, template)).id


def several_made_to_roll(table: Table, named: str, stays: bool) -> list[Character]:
    """`lookup.find_several`, for a list that may name templates too. Those come last."""
    names = named.split(",")
    if len(names) > lookup.MOST_NAMED or lookup.taken(table, named):
        return lookup.find_several(table, named)
    whom = [made_to_roll(table, name.strip(), stays) for name in names]
    made = table.entities.among(Character, (each for each in whom if isinstance(each, int)))
    others = ",".join(each for each in whom if isinstance(each, str) and each)
    return (lookup.find_several(table, others or named) if others or not made else []) + made


def _walk_on(table: Table, template: Character) -> Character:
    """The player's one walk-on for a template. It has no revision, so undo and the story pass it by."""
    own = {each.name: each.id for each in table.entities.in_state(Character, WALK_ON) if each.owner == table.user}
    walk_on = template.but(id=own.get(template.name) or new_id(), walk_on=True, secrecy=Secrecy.NAMED)
    return table.entities.put(walk_on.but(sheet=template.sheet.but(played=True)))


def _template(table: Table, name: str) -> Character:
    builds = table.game.builds
    pregen = builds.pregens()[name]
    sheet = builds.make(Plan(Kind.NPC, pregen.picks, table.settings))
    return Character(name=name, owner=table.user, secrecy=Secrecy.UNSEEN, description=pregen.description, sheet=sheet)


def make(table: Table, original: Character, count: int, secrecy: Secrecy) -> list[Character]:
    """Save unhurt copies. They are numbered, unless there is one and the original's name is free."""
    if not original.is_npc or not controls(table, original):
        raise Refusal(f"Only a template, or an NPC that you run, can be copied. Add {original} without a count.")
    creation.check_room(table, count)
    as_new = Plan(Kind.NPC, original.sheet.build, table.settings)
    sheet = table.game.builds.make(as_new) if original.id else original.sheet  # a template's is new already
    seen = as_seen(original, table.user)  # the copies are the player's own, so they must hold no secret of another's
    seen = seen if secrecy is Secrecy.UNSEEN else lookup.brought_in(table, seen)
    fresh = seen.but(owner=table.user, shared=(), aspects=(), stand_ins=(), secrecy=secrecy, retired=False, sheet=sheet)
    alone = count == 1 and not lookup.taken(table, original.name)
    names = [original.name] if alone else lookup.free_names(table, original.name, count)
    return [table.save(fresh.but(id=new_id(), name=name)) for name in names]


def put_away(table: Table, copies: list[int]) -> list[Character]:
    """Put away the copies of a fight that has ended, and return those that the table knows of.

    One is kept if it has a name of its own and not a number, has been lent, or has gone on to another fight.
    """
    fighting = table.fighting
    known = []
    for copy in table.entities.among(Character, copies):
        is_numbered = copy.name.rpartition(" ")[2].isdecimal()
        if is_numbered and not (copy.retired or copy.borrowers or copy.id in fighting):
            table.save(copy.but(retired=True))
            if is_known(copy):
                known.append(copy)
    if known:
        table.announce(f"Put away: {listed(map(str, known))}.")
    return known


def keep(table: Table, copies: tuple[int, ...]) -> None:
    """Bring copies that were put away back into play."""
    require(table, Permission.PUT_AWAY)
    away = [each for each in table.entities.among(Character, copies) if each.put_away and is_known(each)]
    if not away:
        raise Refusal("They are in play already, or have been deleted.")
    for copy in away:
        table.save(copy.but(retired=False))
    whereabouts.put_here(table, away)
    table.announce(f"Kept in play: {listed(map(str, away))}.")


class KeepCopies(Press, name="keep copies", menu="copies"):
    copies: tuple[int, ...] = ()

    def act(self, table: Table) -> None:
        keep(table, self.copies)
