"""Choosing whom to attack, and with what."""

from functools import partial

from bot.actions.combat.aiming import AttackSeveral, AttackTarget, ChooseWeapon, Targets, weapon_key
from bot.engine.lookup import MOST_NAMED
from bot.present.messages import MENU, Button, Choice, Message, Reply, Select, by_name, menu
from bot.present.text import bold, plain
from rules.text.wording import listed

_MOST_BUTTONS = 10  # more targets than this go in menus


def targets(result: Targets) -> Reply:
    """The prompt. It replaces itself when the weapon is changed, and the table is told of one that is picked up."""
    lines = [f"Whom does {bold(result.attacker.name)} attack?"]
    if result.weapon:
        lines.append(f"Weapon: {bold(result.weapon)}")
    if result.dropped:
        lines.append(f"On the ground: {plain(listed(result.dropped))}")
    message = Message(
        "\n".join(lines), controls=[*_weapon_menu(result), *_target_controls(result), *_zone_menu(result)]
    )
    return Reply(message, replaces=True, announces=True)


def _weapon_menu(result: Targets) -> list[Select]:
    choices = [Choice(f"Pick up the {name}", str(weapon_key(name))) for name in result.dropped]
    choices += [Choice(name, str(weapon_key(name))) for name in result.weapons if name != result.weapon]
    return menu("Another weapon…", ChooseWeapon(result.attacker.id, result.step, result.ticket), choices)


def _zone_menu(result: Targets) -> list[Select]:
    """A menu of several targets, for a weapon that can catch them. Any past the first menu's worth are for /attack."""
    if result.weapon not in result.catching or len(result.targets) < 2:
        return []
    press = AttackSeveral(result.attacker.id, result.step, result.ticket, weapon_key(result.weapon))
    choices = by_name(result.targets[:MENU])
    return [Select("Or several at once…", press, choices, min(len(choices), MOST_NAMED))]


def _target_controls(result: Targets) -> list[Button | Select]:
    """A button for each target, red for the other side; or menus, if there are many."""
    attacker, weapon = result.attacker, weapon_key(result.weapon)
    attack = partial(AttackTarget, attacker.id, step=result.step, ticket=result.ticket, weapon=weapon)
    if len(result.targets) <= _MOST_BUTTONS:
        return [
            Button(each.name, attack(0, each.id), "secondary" if each.is_npc == attacker.is_npc else "danger")
            for each in result.targets
        ]
    choices = by_name(result.targets)
    return [Select("Target…", attack(at), choices[at : at + MENU]) for at in range(0, len(choices), MENU)]
