"""Choosing whom to attack."""

from functools import partial

from bot.actions.combat.attacks import AttackTarget, Targets
from bot.present.messages import Button, Choice, Message, Select
from bot.present.text import bold


def targets(result: Targets) -> Message:
    text, attack = f"Whom does {bold(result.attacker.name)} attack?", partial(AttackTarget, result.attacker.id)
    if len(result.targets) <= 10:
        side = result.attacker.is_npc
        buttons = [
            Button(each.name, attack(0, each.id), "secondary" if each.is_npc == side else "danger")
            for each in result.targets
        ]
        return Message(text, controls=buttons)
    choices = [Choice(each.name, str(each.id)) for each in result.targets]
    menus = [Select("Target…", attack(start), choices[start : start + 25]) for start in range(0, len(choices), 25)]
    return Message(text, controls=menus)
