"""Opening the forms of /help: who may, and which of `menus.py`'s choices each has."""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.actions.help import menus
from bot.actions.items.suggestions import (
    suggest_item_to_equip,
    suggest_item_to_give,
    suggest_item_to_use,
)
from bot.actions.titas import psychics
from bot.actions.titas.suggestions import suggest_psychic_action
from bot.engine import playing
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.suggestions import MOST_SUGGESTIONS, Suggestions, offered
from bot.engine.table import Table
from rules.core import Refusal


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
    using: str = ""  # what a call is for, or the name of a new NPC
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


_NO_PARTY = {"who": "Nobody has a character yet."}
_NEEDS = {
    FormFor.CHECK: _Needs({"difficulty": menus.difficulties, "against": menus.others, "character": menus.npcs}),
    FormFor.ATTACK: _Needs(
        {"target": menus.others, "weapon": menus.weapons, "character": menus.npcs},
        {"target": "There is nobody to attack."},
    ),
    FormFor.WHISPER: _Needs({"player": menus.other_players}, {"player": "Nobody else has joined yet."}),
    FormFor.PSYCHIC: _Needs(
        {"action": menus.untyped(suggest_psychic_action), "target": menus.others},
        {"action": "Your character has no psychic actions."},
        notes=psychics.WHAT_EACH_DOES,
    ),
    FormFor.TREAT: _Needs({"character": menus.hurt}, {"character": "There is nobody to treat."}),
    FormFor.HEAL: _Needs({"character": menus.hurt}, {"character": "There is nobody to heal."}),
    FormFor.EQUIP: _Needs(
        {"item": menus.untyped(suggest_item_to_equip)}, {"item": "Your character has nothing to wield or wear."}
    ),
    FormFor.USE_ITEM: _Needs(
        {"item": menus.untyped(suggest_item_to_use)}, {"item": "Your character carries nothing that runs out."}
    ),
    FormFor.GIVE_ITEM: _Needs(
        {"item": menus.untyped(suggest_item_to_give), "character": menus.but_oneself(menus.keepers)},
        {"item": "Your character carries nothing.", "character": "There is nobody to give it to."},
    ),
    FormFor.CHARACTER: _Needs({"kind": menus.kinds}),
    FormFor.START: _Needs({"world": menus.worlds, "traveller": menus.travellers}, permission=Permission.SEAT),
    FormFor.SCENE: _Needs({"ready": menus.places}, permission=Permission.SCENE),
    FormFor.CALL: _Needs({"difficulty": menus.difficulties, "who": menus.party}, permission=Permission.CALL),
    FormFor.NPC: _Needs({"like": menus.templates}),
    FormFor.FIGHT: _Needs({"foes": menus.foes}, permission=Permission.COMBAT),
    FormFor.TIME: _Needs(permission=Permission.SCENE),
    FormFor.WOUND: _Needs({"character": menus.targets}, {"character": "There is nobody to wound."}, Permission.WOUND),
    FormFor.DAMAGE: _Needs({"characters": menus.targets}, {"characters": "There is nobody to harm."}),
    FormFor.INVENT: _Needs({"character": menus.keepers}, permission=Permission.INVENT),
    FormFor.AWARD: _Needs({"who": menus.party}, _NO_PARTY, Permission.AWARD),
    FormFor.UNFAMILIAR: _Needs({"who": menus.party}, _NO_PARTY, Permission.OVERRIDE),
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
    listed = {field: offered(choices) for field, choices in found.items()}
    overflowing = [field for field, choices in found.items() if len(set(choices)) > MOST_SUGGESTIONS]
    has_hazards = bool(game.difficulties and game.usings.get(using))  # none is resisted with a Skill
    return HelpForm(purpose, listed, overflowing, game.name, has_hazards, using, needs.notes)


class OpenHelpForm(Press, name="job form", menu="using"):
    purpose: FormFor
    row: int = 0  # only so that each menu has its own id
    using: str = ""

    def act(self, table: Table) -> object:
        return form(table, self.purpose, self.using)
