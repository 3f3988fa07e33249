"""Damage, casualties, healing and rest (rulings T5, T6, T9 and T10)."""

from typing import NamedTuple

from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.rolling import roll
from rules.play import Play
from rules.target20.items import single_roll
from rules.target20.sheet import Character, Sheet


class Amount(NamedTuple):
    points: int
    working: str = ""

    def halved(self) -> "Amount":
        return Amount(self.points // 2, f"half of {self.working or self.points}")


def amount(play: Play, notation: str) -> Amount:
    """A number or dice. A roll that comes out below 0 is 0."""
    result = roll(parse(single_roll(notation)), play.dice)
    if result.totals[0] < 0 and not result.dice_rolled:
        raise Refusal("The amount cannot be negative. /damage takes hitpoints away and /heal gives them back.")
    return Amount(max(0, result.totals[0]), f"{result.expression} → {result.totals[0]}" if result.dice_rolled else "")


def damage(play: Play, character: Character, dealt: Amount, seeking: bool = False, direct: bool = False) -> None:
    """`direct` damage ignores Defenses."""
    sheet, left, stopped = character.sheet, dealt.points, {}
    for defense in () if direct else ("Reduction", *["Point Defense"] * seeking, "Shields", "Armour"):
        stopped[defense] = min(left, sheet.left(defense))
        left -= stopped[defense]
    character.sheet = sheet.but(
        shields_lost=sheet.shields_lost + stopped.get("Shields", 0),
        armour_lost=sheet.armour_lost + stopped.get("Armour", 0),
    )
    working = [dealt.working] * bool(dealt.working) + [f"{name} stops {by}" for name, by in stopped.items() if by]
    lose(play, character, left, f"{character} takes {dealt.points} damage", working)


def lose(play: Play, character: Character, points: int, what: str, working: list[str]) -> None:
    before = character.sheet
    hp = before.hp - points
    sheet = character.sheet = before.but(
        hp=hp, stabilised=before.stabilised and hp > 0, dead=hp <= -before.body.hit_dice_most
    )
    outcome = " and is dead" if sheet.dead else " and is a casualty" if sheet.dying and not before.dying else ""
    play.say(f"{what}{outcome}.", character, detail=" · ".join([*working, f"{hp} of {sheet.body.most_hp} HP"]))


def stabilise(play: Play, character: Character) -> None:
    character.sheet = character.sheet.but(hp=1, stabilised=True)
    play.say(f"{character} is stabilised, and cannot act until healed.", character, detail="1 HP")


def aid(play: Play, character: Character) -> None:
    if not character.sheet.dying:
        raise Refusal(f"{character} is not an unstabilised casualty, and needs no aid.")
    stabilise(play, character)


def heal(play: Play, character: Character, healed: Amount, how: str = "heals") -> None:
    sheet = character.sheet
    if sheet.dying and healed.points:
        stabilise(play, character)
        return
    hp = min(sheet.body.most_hp, sheet.hp + healed.points)
    character.sheet = sheet.but(hp=hp, stabilised=sheet.stabilised and not healed.points)
    up = ", and can act again" if sheet.stabilised and healed.points else ""
    working = [healed.working] * bool(healed.working) + [f"{sheet.hp} → {hp} of {sheet.body.most_hp} HP"]
    play.say(f"{character} {how}{up}.", character, detail=" · ".join(working))


def rest(play: Play, character: Character, hours: int) -> None:
    needed = character.sheet.body.numbers["Rest Hours"]
    if character.sheet.dying:
        raise Refusal(f"{character} cannot rest until stabilised. Give aid from their /sheet.")
    if hours < needed:
        play.say(f"{character} needs a longer rest.", character, detail=f"{needed} hours")
    else:
        character.sheet = character.sheet.but(armour_lost=0, shields_lost=0)
        heal(play, character, amount(play, character.sheet.body.words["Healing"]), "rests")


def refill_shields(sheet: Sheet) -> Sheet:
    return sheet.but(shields_lost=0)
