"""The tracker's Attack button: choosing a target and a weapon, for one attack in one turn."""

import zlib
from typing import NamedTuple

from bot.actions.combat import attacks, rounds
from bot.actions.items import items
from bot.engine import lookup, views
from bot.engine.buttons import Press
from bot.engine.permissions import controls, is_the_world
from bot.engine.resolution import Rolled
from bot.engine.results import Spent
from bot.engine.state import Character, Combat, Exchange
from bot.engine.table import Table
from bot.engine.visibility import is_known
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Aim


class Targets(NamedTuple):
    """The private prompt for one attack."""

    attacker: Character
    targets: list[Character]  # the other side first
    weapon: str
    weapons: list[str]
    dropped: list[str]
    step: int  # the combat's
    ticket: int  # the id that the attack will have, which is how the prompt is known to be used
    catching: list[str]  # the weapons that can catch several targets


def weapon_key(name: str) -> int:
    """A number that stands for a weapon in a button, which has no room for a long name."""
    return zlib.crc32(name.encode())


def choose_target(table: Table) -> Targets | Rolled:
    """Ask whom to attack and with what. With a lone enemy and no other weapon there is nothing to ask."""
    combat = _combat(table)
    prompt = _prompt(table, combat, _at_the_tracker(table, combat), new_id())
    enemies = [each for each in prompt.targets if each.is_npc != prompt.attacker.is_npc]
    has_other_weapon = prompt.dropped or set(prompt.weapons[:-1]) - {prompt.weapon}  # the last is bare hands
    if len(enemies) == 1 and is_known(prompt.attacker) and not has_other_weapon:
        return attacks.attack(table, enemies[0].id, Aim(), prompt.attacker.id)
    return prompt


def _combat(table: Table) -> Combat:
    combat = table.combat
    if combat is None:
        raise Spent("That combat is over. /attack works without one.")
    return combat


def _at_the_tracker(table: Table, combat: Combat) -> Character:
    """Whoever is up, for their player. Anyone else acts out of turn, with their own character."""
    up = table.entities.get(Character, combat.turn)
    if up and controls(table, up):
        return up
    if is_the_world(table):
        raise Refusal("None of your NPCs is up. To act out of turn, use /attack and name the character.")
    return lookup.surely(table, lookup.own(table))


def _prompt(table: Table, combat: Combat, attacker: Character, ticket: int) -> Targets:
    gear, sheet = table.game.gear, lookup.alive(attacker).sheet
    if not gear.can_handle(sheet):
        raise Refusal(f"{attacker} is in no state to attack.")
    others = [each for each in views.combatants(table, combat) if each.id != attacker.id]
    targets = [each for each in others if is_known(each) and not each.sheet.dead]
    if not targets:
        raise Refusal("There is nobody to attack. The World adds combatants with /combat add.")
    targets.sort(key=lambda each: each.is_npc == attacker.is_npc)
    dropped = list(gear.dropped(sheet))
    weapons = [name for name in gear.weapons(sheet) if name not in dropped]
    catching = [name for name in weapons if gear.catches_several(sheet, name)]
    return Targets(attacker, targets, gear.in_hand(sheet), weapons, dropped, combat.step, ticket, catching)


def _reopened(table: Table, attacker: int, step: int, ticket: int) -> Targets:
    """The prompt that was pressed, as it would be now, unless it is used or its turn is over."""
    combat = rounds.here(table, step)
    if table.entities.get(Exchange, ticket):
        raise Spent("That attack has been made. Press Attack on the tracker for another.")
    return _prompt(table, combat, lookup.own(table, attacker), ticket)


def _named_by(key: int, names: list[str]) -> str:
    """The weapon that a `weapon_key` stands for."""
    name = next((each for each in names if weapon_key(each) == key), None)
    if name is None:
        raise Spent("That weapon is not where it was. Press Attack on the tracker again.")
    return name


def _attack(table: Table, prompt: Targets, weapon: int, targets: tuple[int, ...]) -> Rolled:
    if not 1 <= len(targets) <= lookup.MOST_NAMED:
        raise Refusal(f"Choose from 1 to {lookup.MOST_NAMED} targets.")
    aim = Aim(_named_by(weapon, [prompt.weapon, *prompt.weapons]))
    return attacks.attack(table, targets, aim, prompt.attacker.id, prompt.ticket)._replace(spends=True)


class ChooseTarget(Press, name="choose target"):
    def act(self, table: Table) -> object:
        return choose_target(table)


class AttackTarget(Press, name="attack", menu="target"):
    attacker: int
    row: int  # only so that each menu has its own id
    target: int = 0
    step: int = 0
    ticket: int = 0
    weapon: int = 0

    def act(self, table: Table) -> object:
        if not self.ticket:  # an older prompt cannot tell whether it has been used, so it asks again
            return _reopened(table, self.attacker, _combat(table).step, new_id())
        return _attack(table, _reopened(table, self.attacker, self.step, self.ticket), self.weapon, (self.target,))


class AttackSeveral(Press, name="attack several", menu="targets"):
    attacker: int
    step: int
    ticket: int
    weapon: int
    targets: tuple[int, ...] = ()

    def act(self, table: Table) -> object:
        return _attack(table, _reopened(table, self.attacker, self.step, self.ticket), self.weapon, self.targets)


class ChooseWeapon(Press, name="weapon", menu="weapon"):
    attacker: int
    step: int
    ticket: int
    weapon: int = 0

    def act(self, table: Table) -> object:
        """Show the prompt with another weapon. One that lies on the ground is picked up first."""
        prompt = _reopened(table, self.attacker, self.step, self.ticket)
        weapon = _named_by(self.weapon, [*prompt.weapons, *prompt.dropped])
        if weapon in prompt.dropped:
            items.equip(table, weapon, self.attacker)
            prompt = _reopened(table, self.attacker, self.step, self.ticket)
        return prompt._replace(weapon=weapon)
