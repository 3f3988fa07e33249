"""Opening the forms of /help. Their menus hold what the commands' options would suggest."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from bot.actions.combat import copies
from bot.actions.items.suggestions import (
    suggest_item_to_equip,
    suggest_item_to_give,
    suggest_item_to_use,
    suggest_weapon,
)
from bot.actions.story import time_machine, voices
from bot.actions.titas import psychics
from bot.actions.titas.suggestions import suggest_psychic_action
from bot.engine import lookup, playing, views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, controls, is_the_world, may, require
from bot.engine.state import Character, LorePage, Player
from bot.engine.suggestions import MOST_SUGGESTIONS, Suggester, Suggestions, offered
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.core import Refusal
from rules.sheet import Kind


class FormFor(StrEnum):
    """What a form is for."""

    CHECK = "check"
    ATTACK = "attack"
    DICE = "dice"
    NOTE = "note"
    WHISPER = "whisper"
    PSYCHIC = "psychic"
    TREAT = "treat"
    HEAL = "heal"
    EQUIP = "equip"
    USE_ITEM = "use item"
    GIVE_ITEM = "give item"
    CHARACTER = "character"
    SEARCH = "search"
    RULE = "rule"
    START = "start"
    SCENE = "scene"
    CALL = "call"
    NPC = "npc"
    FIGHT = "fight"
    TIME = "time"
    WOUND = "wound"
    DAMAGE = "damage"
    INVENT = "invent"
    AWARD = "award"
    UNFAMILIAR = "unfamiliar"


class HelpForm(NamedTuple):
    purpose: FormFor
    menus: dict[str, dict[str, str]]  # for each field that is a menu, values by their labels, the likeliest first
    overflowing: Collection[str] = ()  # the menus that could not hold every choice
    ruleset: str = ""
    has_hazards: bool = False
    using: str = ""  # for a call
    notes: Mapping[str, str] = {}  # a line under each of some choices, by value


class WhichCheck(NamedTuple):
    """What a call can ask for, which is more than a form's menu holds. The party's own Skills come first."""

    skills: list[str]
    others: list[str]


class _Needs(NamedTuple):
    """What opening a form takes."""

    menus: Mapping[str, Callable[[Table], Suggestions]] = {}
    if_empty: Mapping[str, str] = {}  # a refusal for each menu without which the form could not be sent
    permission: Permission | None = None
    notes: Mapping[str, str] = {}


_A_STRANGER = -1  # a viewer who holds no secrets
_FEW = 5


def _in_play(table: Table, viewer: int, most: int) -> list[Character]:
    rows = table.entities.names(Character, viewer, most=most, put_away=False, dead=False)
    return table.entities.in_order(Character, [each for _, each in rows])


def _near(table: Table) -> list[Character]:
    """This channel's combatants, from whoever is up, or with no combat its scene's NPCs and the party."""
    if combat := table.combat:
        return sorted(views.combatants(table, combat), key=lambda each: each.id != combat.turn)
    scene = table.scene_in(table.seat.channel)
    return [*(whereabouts.npcs_in(table, scene) if scene else ()), *playing.party(table)]


def _targets(table: Table) -> Suggestions:
    """Those who are near, with the other side first, and then anyone. A menu never brings in the unseen."""
    near = [each for each in _near(table) if is_known(each) and each.is_active]
    anyone = sorted(_in_play(table, _A_STRANGER, MOST_SUGGESTIONS + 1), key=lambda each: not each.is_npc)
    if not any(each.is_npc for each in near):
        near += [each for each in anyone[:_FEW] if each.is_npc]
    runs_npcs = is_the_world(table)
    near.sort(key=lambda each: (each.is_npc == runs_npcs, controls(table, each)))
    return [each.name for each in (*near, *anyone)]


def _but_oneself(choices: Callable[[Table], Suggestions]) -> Callable[[Table], Suggestions]:
    """A menu without the character who acts. For the World, that could be any NPC."""

    def others(table: Table) -> Suggestions:
        own = None if may(table, Permission.COMBAT) else playing.default_of(table, table.actor)
        return [name for name in choices(table) if not (own and name == own.name)]

    return others


def _npcs(table: Table, leaving_out: Collection[int] = ()) -> Suggestions:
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
    templates = {name + copies.TEMPLATE: name + copies.TEMPLATE for name in _templates(table)}
    return dict(islice(labelled.items(), MOST_SUGGESTIONS - len(templates))) | templates | labelled


def _foes(table: Table) -> Suggestions:
    return _npcs(table, leaving_out=table.fighting)


def _templates(table: Table) -> Suggestions:
    return copies.templates(table).suggest("")


def _difficulties(table: Table) -> Suggestions:
    return {f"{name.capitalize()} · D{sides}": str(sides) for name, sides in table.game.difficulties}


def _party(table: Table) -> Suggestions:
    return [each.name for each in playing.party(table)]


def _keepers(table: Table) -> Suggestions:
    """The party, the time machine, and then whoever else can hold an item."""
    machine = [time_machine.NAME] if table.game.has_traveller else []
    return [*_party(table), *machine, *(each.name for each in _in_play(table, table.user, MOST_SUGGESTIONS + 1))]


def _hurt(table: Table) -> Suggestions:
    return [each.name for each in playing.party(table) if table.game.is_hurt(each.sheet)] or _targets(table)


def _players(players: list[Player]) -> Suggestions:
    return {name: str(user) for name, user in lookup.labelled([(each.name, each.id) for each in players]).items()}


def _other_players(table: Table) -> Suggestions:
    return _players([each for each in table.players if each.id != table.user])


def _worlds(table: Table) -> Suggestions:
    return _players(table.present)


def _travellers(table: Table) -> Suggestions:
    return _players(table.present) if table.game.has_traveller else []


def _kinds(table: Table) -> Suggestions:
    """Both kinds of character, or only the one that the player's role is waiting for."""
    kinds = {"A Companion": Kind.COMPANION, "A persona of The Traveller": Kind.TRAVELLER}
    needed = playing.lacking(table, table.actor) if table.role_of(table.user) else None
    return {label: kind for label, kind in kinds.items() if table.game.has_traveller and needed in (None, kind)}


def _places(table: Table) -> Suggestions:
    """The actor's latest pages, those with a year first, and then the ruleset's places that have needs."""
    ready = list(table.game.places) if table.game.has_needs else []
    pages = table.entities.latest(LorePage, table.user, owner=table.user, most=MOST_SUGGESTIONS - len(ready))
    return [*(each.name for each in sorted(pages, key=lambda page: (page.year is None, page.id))), *ready]


def _weapons(table: Table) -> Suggestions:
    return [] if may(table, Permission.COMBAT) and table.session.cast else suggest_weapon(table, "", {})


def _untyped(suggester: Suggester) -> Callable[[Table], Suggestions]:
    """What a command's option suggests before anything is typed."""
    return lambda table: suggester(table, "", {})


_others = _but_oneself(_targets)
_NO_PARTY = {"who": "Nobody has a character yet."}
_NEEDS = {
    FormFor.CHECK: _Needs({"difficulty": _difficulties, "against": _others, "character": _npcs}),
    FormFor.ATTACK: _Needs(
        {"target": _others, "weapon": _weapons, "character": _npcs}, {"target": "There is nobody to attack."}
    ),
    FormFor.WHISPER: _Needs({"player": _other_players}, {"player": "Nobody else has joined yet."}),
    FormFor.PSYCHIC: _Needs(
        {"action": _untyped(suggest_psychic_action), "target": _others},
        {"action": "Your character has no psychic actions."},
        notes=psychics.WHAT_EACH_DOES,
    ),
    FormFor.TREAT: _Needs({"character": _hurt}, {"character": "There is nobody to treat."}),
    FormFor.HEAL: _Needs({"character": _hurt}, {"character": "There is nobody to heal."}),
    FormFor.EQUIP: _Needs(
        {"item": _untyped(suggest_item_to_equip)}, {"item": "Your character has nothing to wield or wear."}
    ),
    FormFor.USE_ITEM: _Needs(
        {"item": _untyped(suggest_item_to_use)}, {"item": "Your character carries nothing that runs out."}
    ),
    FormFor.GIVE_ITEM: _Needs(
        {"item": _untyped(suggest_item_to_give), "character": _but_oneself(_keepers)},
        {"item": "Your character carries nothing.", "character": "There is nobody to give it to."},
    ),
    FormFor.CHARACTER: _Needs({"kind": _kinds}),
    FormFor.START: _Needs({"world": _worlds, "traveller": _travellers}, permission=Permission.SEAT),
    FormFor.SCENE: _Needs({"ready": _places}, permission=Permission.SCENE),
    FormFor.CALL: _Needs({"difficulty": _difficulties, "who": _party}, permission=Permission.CALL),
    FormFor.NPC: _Needs({"like": _templates}),
    FormFor.FIGHT: _Needs({"foes": _foes}, permission=Permission.COMBAT),
    FormFor.TIME: _Needs(permission=Permission.SCENE),
    FormFor.WOUND: _Needs({"character": _targets}, {"character": "There is nobody to wound."}, Permission.WOUND),
    FormFor.DAMAGE: _Needs({"characters": _targets}, {"characters": "There is nobody to harm."}),
    FormFor.INVENT: _Needs({"character": _keepers}, permission=Permission.INVENT),
    FormFor.AWARD: _Needs({"who": _party}, _NO_PARTY, Permission.AWARD),
    FormFor.UNFAMILIAR: _Needs({"who": _party}, _NO_PARTY, Permission.OVERRIDE),
}


def form(table: Table, purpose: FormFor, using: str = "") -> HelpForm | WhichCheck:
    if purpose in (FormFor.DICE, FormFor.RULE):  # which need no campaign
        return HelpForm(purpose, {}, ruleset=table.game.name if table.has_campaign else "")
    needs, game = _NEEDS.get(purpose, _Needs()), table.game
    if needs.permission:
        require(table, needs.permission)
    if purpose is FormFor.CALL and not using:
        if not (sheets := [each.sheet for each in playing.party(table)]):
            raise Refusal("Nobody has a character to roll for yet. They can take one from /help.")
        return WhichCheck(game.skills(sheets).suggest(""), game.usings.suggest(""))
    found = {field: choices(table) for field, choices in needs.menus.items()}
    for field, why in needs.if_empty.items():
        if not found[field]:
            raise Refusal(why)
    menus = {field: offered(choices) for field, choices in found.items()}
    overflowing = [field for field, choices in found.items() if len(set(choices)) > MOST_SUGGESTIONS]
    has_hazards = bool(game.difficulties and game.usings.get(using))  # none is resisted with a Skill
    return HelpForm(purpose, menus, overflowing, game.name, has_hazards, using, needs.notes)


class OpenHelpForm(Press, name="job form", menu="using"):
    purpose: FormFor
    row: int = 0  # only so that each menu has its own id
    using: str = ""

    def act(self, table: Table) -> object:
        return form(table, self.purpose, self.using)
