"""The choices in the menus of /help's forms, the likeliest first."""

from collections.abc import Callable, Collection
from itertools import islice

from bot.actions.combat import copies
from bot.actions.items.suggestions import suggest_weapon
from bot.actions.story import time_machine, voices
from bot.engine import lookup, playing, views, whereabouts
from bot.engine.permissions import Permission, controls, is_the_world, may
from bot.engine.state import Character, LorePage, Player
from bot.engine.suggestions import MOST_SUGGESTIONS, Suggester, Suggestions
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.sheet import Kind

_A_STRANGER = -1  # a viewer who holds no secrets
_FEW = 5


def _in_play(table: Table, viewer: int, most: int) -> list[Character]:
    return table.entities.alphabetical(Character, viewer, most=most, put_away=False, dead=False)


def _near(table: Table) -> list[Character]:
    """This channel's combatants, from whoever is up, or with no combat its scene's NPCs and the party."""
    if combat := table.combat:
        return sorted(views.combatants(table, combat), key=lambda each: each.id != combat.turn)
    scene = table.scene_in(table.seat.channel)
    return [*(whereabouts.npcs_in(table, scene) if scene else ()), *playing.party(table)]


def targets(table: Table) -> Suggestions:
    """Those who are near, with the other side first, and then anyone. A menu never brings in the unseen."""
    near = [each for each in _near(table) if is_known(each) and each.is_active]
    anyone = sorted(_in_play(table, _A_STRANGER, MOST_SUGGESTIONS + 1), key=lambda each: not each.is_npc)
    if not any(each.is_npc for each in near):
        near += [each for each in anyone[:_FEW] if each.is_npc]
    runs_npcs = is_the_world(table)
    near.sort(key=lambda each: (each.is_npc == runs_npcs, controls(table, each)))
    return [each.name for each in (*near, *anyone)]


def but_oneself(choices: Callable[[Table], Suggestions]) -> Callable[[Table], Suggestions]:
    """A menu without the character who acts. For the World, that could be any NPC."""

    def without(table: Table) -> Suggestions:
        own = None if may(table, Permission.COMBAT) else playing.default_of(table, table.actor)
        return [name for name in choices(table) if not (own and name == own.name)]

    return without


def npcs(table: Table, leaving_out: Collection[int] = ()) -> Suggestions:
    """The NPCs that whoever runs the game can act for, whoever made them, and the templates.

    Those who are here come first, and then the newest. An unseen NPC's label warns that choosing brings it in.
    """
    if not may(table, Permission.COMBAT):
        return []
    newest = table.entities.latest(Character, table.user, most=MOST_SUGGESTIONS)
    found = [*_near(table), *voices.npcs_here(table), *newest, *_in_play(table, table.user, 2 * MOST_SUGGESTIONS)]
    labelled = {
        each.name if is_known(each) else f"{each.name} · unseen until now": each.name
        for each in found
        if each.is_npc and each.is_active and not each.walk_on and each.id not in leaving_out and controls(table, each)
        if table.game.gear.can_handle(each.sheet)
    }
    stock = {name + copies.TEMPLATE: name + copies.TEMPLATE for name in templates(table)}
    return dict(islice(labelled.items(), MOST_SUGGESTIONS - len(stock))) | stock | labelled


def foes(table: Table) -> Suggestions:
    return npcs(table, leaving_out=table.fighting)


def templates(table: Table) -> Suggestions:
    return copies.templates(table).suggest("")


def difficulties(table: Table) -> Suggestions:
    return {f"{name.capitalize()} · D{sides}": str(sides) for name, sides in table.game.difficulties}


def party(table: Table) -> Suggestions:
    return [each.name for each in playing.party(table)]


def keepers(table: Table) -> Suggestions:
    """The party, the time machine, and then whoever else can hold an item."""
    machine = [time_machine.NAME] if table.game.has_traveller else []
    return [*party(table), *machine, *(each.name for each in _in_play(table, table.user, MOST_SUGGESTIONS + 1))]


def hurt(table: Table) -> Suggestions:
    return [each.name for each in playing.party(table) if table.game.is_hurt(each.sheet)] or targets(table)


def _players(players: list[Player]) -> Suggestions:
    return {name: str(user) for name, user in lookup.labelled([(each.name, each.id) for each in players]).items()}


def other_players(table: Table) -> Suggestions:
    return _players([each for each in table.players if each.id != table.user])


def worlds(table: Table) -> Suggestions:
    return _players(table.present)


def travellers(table: Table) -> Suggestions:
    return _players(table.present) if table.game.has_traveller else []


def kinds(table: Table) -> Suggestions:
    """Both kinds of character, or only the one that the player's role is waiting for."""
    both = {"A Companion": Kind.COMPANION, "A persona of The Traveller": Kind.TRAVELLER}
    needed = playing.lacking(table, table.actor) if table.role_of(table.user) else None
    return {label: kind for label, kind in both.items() if table.game.has_traveller and needed in (None, kind)}


def places(table: Table) -> Suggestions:
    """The actor's latest pages, those with a year first, and then the ruleset's places that have needs."""
    ready = list(table.game.places) if table.game.has_needs else []
    pages = table.entities.latest(LorePage, table.user, owner=table.user, most=MOST_SUGGESTIONS - len(ready))
    return [*(each.name for each in sorted(pages, key=lambda page: (page.year is None, page.id))), *ready]


def weapons(table: Table) -> Suggestions:
    return [] if may(table, Permission.COMBAT) and table.session.cast else suggest_weapon(table, "", {})


def untyped(suggester: Suggester) -> Callable[[Table], Suggestions]:
    """What a command's option suggests before anything is typed."""
    return lambda table: suggester(table, "", {})


others = but_oneself(targets)
