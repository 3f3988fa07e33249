"""The presses of /help that any player has. Each calls the same action as its command."""

import re
from typing import Annotated

from pydantic import Field

from bot.actions.campaign import campaigns
from bot.actions.characters import creation
from bot.actions.checks import checks
from bot.actions.combat import attacks, tracker
from bot.actions.dice.secrets import Visibility
from bot.actions.items import items
from bot.actions.lore import pages
from bot.actions.story import chronicle, journals
from bot.actions.target20 import hitpoints, rests
from bot.actions.titas import psychics, wounds
from bot.engine.buttons import UNREADABLE, Press
from bot.engine.table import Table
from rules.core import Refusal
from rules.play import Aim, Ask
from rules.sheet import Kind

Difficulty = Annotated[int, Field(ge=1, le=1000)] | None


def bonus_in(text: str) -> int:
    """A bonus or a penalty from a form's box, which is 0 if it was left empty."""
    if not re.fullmatch(r"(?:[+-]?\d{1,2})?", text := text.replace("−", "-").replace(" ", "")):
        raise Refusal("Give the bonus as a whole number up to 99, such as +6 or -2.")
    return int(text or 0)


class MakeCheck(Press, name="make check", menu="using"):
    using: str = ""
    difficulty: Difficulty = None
    reason: str = ""
    against: str = ""
    character: str = ""
    visibility: Visibility = "public"
    bonus: str = ""

    def act(self, table: Table) -> object:
        ask = Ask(using=self.using, difficulty=self.difficulty, reason=self.reason, bonus=bonus_in(self.bonus))
        return checks.check(table, ask, self.character, self.visibility, self.against)


class MakeAttack(Press, name="make attack"):
    target: str = ""
    weapon: str = ""
    character: str = ""

    def act(self, table: Table) -> object:
        return attacks.attack(table, self.target, Aim(self.weapon), self.character)


class RollDice(Press, name="roll dice"):
    """Handled in `cogs/dice.py`, as /roll is."""

    dice: str = ""
    visibility: Visibility = "public"


class WriteNote(Press, name="write note"):
    text: str = ""
    private: bool = False

    def act(self, table: Table) -> None:
        journals.note(table, self.text, self.private)


class UsePsychic(Press, name="use psychic"):
    action: str = ""
    target: str = ""
    text: str = ""

    def act(self, table: Table) -> object:
        return psychics.perform(table, self.action, self.target, self.text, "", willing=False, distance=None)


class TreatWorst(Press, name="treat worst"):
    character: str = ""

    def act(self, table: Table) -> object:
        return wounds.treat(table, self.character)


class Heal(Press, name="heal"):
    character: str = ""
    amount: str = ""

    def act(self, table: Table) -> object:
        return hitpoints.heal(table, self.amount, self.character)


class LongRest(Press, name="long rest"):
    def act(self, table: Table) -> object:
        return rests.rest(table)


class EquipItem(Press, name="equip item"):
    item: str = ""

    def act(self, table: Table) -> None:
        items.equip(table, self.item)


class UseItem(Press, name="use item"):
    item: str = ""

    def act(self, table: Table) -> None:
        items.use(table, self.item)


class GiveItem(Press, name="give item"):
    item: str = ""
    character: str = ""

    def act(self, table: Table) -> None:
        items.give(table, self.item, self.character)


class CreateCharacter(Press, name="create character"):
    kind: Kind = Kind.COMPANION
    name: str = ""
    build: str = ""
    like: str = ""

    def act(self, table: Table) -> object:
        return creation.create(table, self.name, self.kind, self.build, self.like)


class Search(Press, name="search"):
    words: str = ""
    in_lore: bool = True

    def act(self, table: Table) -> object:
        if self.in_lore and (found := pages.contents(table, self.words)).listed.items:
            return found
        return chronicle.read(table, words=self.words)


class UseCampaign(Press, name="use campaign", menu="name"):
    name: str = ""

    def act(self, table: Table) -> object:
        return campaigns.use(table, self.name)


class ShowSettings(Press, name="settings"):
    def act(self, table: Table) -> object:
        return campaigns.settings(table, {})


class SwitchSetting(Press, name="switch setting"):
    setting: str
    on: bool

    def act(self, table: Table) -> object:
        if self.setting not in ("rotation", "reminders"):
            raise Refusal(UNREADABLE)
        return campaigns.settings(table, {self.setting: self.on})


class ShowStatus(Press, name="status"):
    def act(self, table: Table) -> object:
        return campaigns.status(table)


class ShowTracker(Press, name="show tracker"):
    def act(self, table: Table) -> object:
        return tracker.show(table)
