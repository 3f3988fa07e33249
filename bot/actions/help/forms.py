"""Opening the forms of /help. Their menus hold what the commands' options would suggest."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from bot.actions.combat import copies
from bot.actions.items.suggestions import suggest_item_carried, suggest_item_to_give, suggest_keeper, suggest_weapon
from bot.actions.titas.suggestions import suggest_psychic_action
from bot.engine import lookup, views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, may, require
from bot.engine.state import Character, LorePage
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


class HelpForm(NamedTuple):
    purpose: FormFor
    menus: dict[str, dict[str, str]]  # for each field that is a menu, values by their labels
    has_needs: bool = False
    has_hazards: bool = False
    using: str = ""  # for a call


class WhichCheck(NamedTuple):
    """What a call can ask for, which is more than a form's menu holds. The party's own Skills come first."""

    skills: list[str]
    others: list[str]


Menu = Callable[[Table], Suggestions]
_A_STRANGER = -1  # a viewer who holds no secrets


def _as_suggested(suggester: Suggester) -> Menu:
    return lambda table: suggester(table, "", {})


def _others(table: Table) -> Suggestions:
    """Whom to aim at: those who are fighting or in this scene, then anyone. A menu never brings in the unseen."""
    known = [each.name for each in _near(table) if is_known(each)]
    anyone = table.entities.names(Character, _A_STRANGER, most=MOST_SUGGESTIONS, put_away=False, dead=False)
    return [*known, *(name for name, _ in anyone)]


def _near(table: Table) -> list[Character]:
    """This channel's combatants or, with no combat, its scene's NPCs and the party."""
    if combat := table.combat:
        return views.combatants(table, combat)
    scene = table.scene_in(table.seat.channel)
    npcs = whereabouts.npcs_in(table, scene) if scene else []
    return [*npcs, *lookup.party(table)]


def _own_npcs(table: Table) -> list[Character]:
    """The latest of the actor's NPCs that can still act."""
    latest = table.entities.latest(Character, table.user, owner=table.user, most=2 * MOST_SUGGESTIONS)
    return [each for each in latest if each.is_npc and not each.put_away and not each.sheet.dead]


def _npcs_and_templates(table: Table) -> Suggestions:
    """The NPCs and templates of whoever runs the game. An unseen NPC's label warns that choosing brings it in."""
    if not may(table, Permission.COMBAT):
        return []
    templates = [name + copies.TEMPLATE for name in copies.templates(table).suggest("")]
    own = _own_npcs(table)[: MOST_SUGGESTIONS - len(templates)]
    labelled = {each.name if is_known(each) else f"{each.name} · unseen until now": each.name for each in own}
    return labelled | {name: name for name in templates}


def _difficulties(table: Table) -> Suggestions:
    return {f"{name.capitalize()} · D{sides}": str(sides) for name, sides in table.game.difficulties}


def _party(table: Table) -> Suggestions:
    return [each.name for each in lookup.party(table)]


def _keepers(table: Table) -> Suggestions:
    """The party, and then whoever else can hold an item. The time machine comes last, and always has room."""
    party = list(_party(table))
    others = [each for each in suggest_keeper(table, "", {}) if each not in party]
    return [*party, *others[len(party) - MOST_SUGGESTIONS :]]


def _hurt(table: Table) -> Suggestions:
    return [each.name for each in lookup.party(table) if table.game.is_hurt(each.sheet)] or _others(table)


def _other_players(table: Table) -> Suggestions:
    return {f"{index}. {it.name}": str(it.id) for index, it in enumerate(table.players, 1) if it.id != table.user}


def _present(table: Table) -> Suggestions:
    return {f"{index}. {each.name}": str(each.id) for index, each in enumerate(table.present, 1)}


def _travellers(table: Table) -> Suggestions:
    return _present(table) if table.game.has_traveller else []


def _kinds(table: Table) -> Suggestions:
    return (
        {"A Companion": Kind.COMPANION, "A persona of The Traveller": Kind.TRAVELLER}
        if table.game.has_traveller
        else []
    )


def _places(table: Table) -> Suggestions:
    """The actor's latest pages, those with a year first, and then the ruleset's places that have needs."""
    ready = list(table.game.places) if table.game.has_needs else []
    pages = table.entities.latest(LorePage, table.user, owner=table.user, most=MOST_SUGGESTIONS - len(ready))
    return [*(each.name for each in sorted(pages, key=lambda page: (page.year is None, page.id))), *ready]


def _templates(table: Table) -> Suggestions:
    return copies.templates(table).suggest("")


def _weapons(table: Table) -> Suggestions:
    return [] if may(table, Permission.COMBAT) and table.session.cast else suggest_weapon(table, "", {})


_MENUS: dict[FormFor, dict[str, Menu]] = {
    FormFor.CHECK: {"difficulty": _difficulties, "against": _others, "character": _npcs_and_templates},
    FormFor.ATTACK: {"target": _others, "weapon": _weapons, "character": _npcs_and_templates},
    FormFor.WHISPER: {"player": _other_players},
    FormFor.PSYCHIC: {"action": _as_suggested(suggest_psychic_action), "target": _others},
    FormFor.TREAT: {"character": _hurt},
    FormFor.HEAL: {"character": _hurt},
    FormFor.EQUIP: {"item": _as_suggested(suggest_item_carried)},
    FormFor.USE_ITEM: {"item": _as_suggested(suggest_item_carried)},
    FormFor.GIVE_ITEM: {"item": _as_suggested(suggest_item_to_give), "character": _keepers},
    FormFor.CHARACTER: {"kind": _kinds},
    FormFor.START: {"world": _present, "traveller": _travellers},
    FormFor.SCENE: {"ready": _places},
    FormFor.CALL: {"difficulty": _difficulties, "who": _party},
    FormFor.NPC: {"like": _templates},
    FormFor.FIGHT: {"foes": _npcs_and_templates},
    FormFor.WOUND: {"character": _others},
    FormFor.DAMAGE: {"characters": _others},
}
_PERMISSIONS = {
    FormFor.START: Permission.SEAT,
    FormFor.SCENE: Permission.SCENE,
    FormFor.TIME: Permission.SCENE,
    FormFor.CALL: Permission.CALL,
    FormFor.FIGHT: Permission.COMBAT,
    FormFor.WOUND: Permission.WOUND,
    FormFor.INVENT: Permission.INVENT,
}
# A form that could not be sent without a choice from this menu is refused before anything is typed.
_NEEDED = {
    FormFor.ATTACK: ("target", "There is nobody to attack."),
    FormFor.WHISPER: ("player", "Nobody else has joined yet."),
    FormFor.PSYCHIC: ("action", "Your character has no psychic actions."),
    FormFor.TREAT: ("character", "There is nobody to treat."),
    FormFor.HEAL: ("character", "There is nobody to heal."),
    FormFor.EQUIP: ("item", "Your character carries nothing."),
    FormFor.USE_ITEM: ("item", "Your character carries nothing."),
    FormFor.GIVE_ITEM: ("item", "Your character carries nothing."),
    FormFor.WOUND: ("character", "There is nobody to wound."),
    FormFor.DAMAGE: ("characters", "There is nobody to harm."),
}


def form(table: Table, purpose: FormFor, using: str = "") -> HelpForm | WhichCheck:
    if purpose in (FormFor.DICE, FormFor.RULE):  # which need no campaign
        return HelpForm(purpose, {})
    if purpose in _PERMISSIONS:
        require(table, _PERMISSIONS[purpose])
    if purpose is FormFor.CALL and not using:
        skills = table.game.skills([each.sheet for each in lookup.party(table)])
        return WhichCheck(skills.suggest(""), table.game.usings.suggest(""))
    menus = {field: offered(menu(table)) for field, menu in _MENUS.get(purpose, {}).items()}
    if purpose in _NEEDED and not menus[_NEEDED[purpose][0]]:
        raise Refusal(_NEEDED[purpose][1])
    return HelpForm(purpose, menus, table.game.has_needs, bool(table.game.difficulties), using)


class OpenHelpForm(Press, name="job form", menu="using"):
    purpose: FormFor
    row: int = 0  # only so that each menu has its own id
    using: str = ""

    def act(self, table: Table) -> object:
        return form(table, self.purpose, self.using)
