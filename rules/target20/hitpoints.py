"""Damage, casualties, healing and rest (rulings T5, T6, T9 and T10)."""

from typing import Literal, NamedTuple

from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.rolling import roll
from rules.play import Play
from rules.target20.items import USES, single_roll
from rules.target20.sheet import Character, Sheet

DamageKind = Literal["plain", "seeking", "direct"]

_MOST_DICE, _MOST_STEPS = 1000, 2000  # lower than for /roll, as every other action waits while these are rolled

_MET_BY: dict[DamageKind, tuple[str, ...]] = {
    "plain": ("Reduction", "Shields", "Armour"),
    "seeking": ("Reduction", "Point Defense", "Shields", "Armour"),
    "direct": (),
}


class Amount(NamedTuple):
    """Points of damage or healing, and how they were rolled."""

    points: int
    working: str = ""

    def halved(self) -> "Amount":
        return Amount(self.points // 2, f"half of {self.working or self.points}")


def amount(play: Play, notation: str) -> Amount:
    """A number or dice. A roll that comes out below 0 is 0."""
    result = roll(parse(single_roll(notation)), play.dice, _MOST_DICE, _MOST_STEPS)
    return Amount(max(0, result.totals[0]), result.summary() if result.dice_rolled or result.expression.comment else "")


def damage(
    play: Play, character: Character, dealt: Amount, kind: DamageKind = "plain", by: Character | None = None
) -> None:
    """Deal damage through each Defense that meets its kind, in order."""
    left, stopped = dealt.points, dict.fromkeys(_MET_BY[kind], 0)
    for defense in _MET_BY[kind]:
        for item, strength in character.sheet.layers(defense).items():
            taken = min(left, strength)
            left, stopped[defense] = left - taken, stopped[defense] + taken
            if taken and defense in ("Shields", "Armour"):
                character.sheet = character.sheet.with_loss(item, defense, taken)
    outcome = take_off(character, left)
    own = _dotted(
        *(f"{points} stopped by {name}" for name, points in stopped.items() if points), in_words(character.sheet)
    )
    text = f"{character} takes {dealt.points} damage{outcome}."
    if dealt.points and not left:
        text = f"{character} takes {dealt.points} damage, and Defenses stop it all."
    about = [character, by] if by else [character]
    # The weapon's dice are the attacker's numbers, so the aside does without them.
    play.say(text, *about, detail=_dotted(dealt.working, own), aside=own)


def take_off(character: Character, points: int) -> str:
    """Take the hitpoints off, and return the end of the sentence that tells of it."""
    before = character.sheet
    hp = before.hp - points
    sheet = character.sheet = before.but(
        hp=hp, stabilised=before.stabilised and hp > 0, dead=hp <= -before.body.hit_dice_most
    )
    if sheet.dead:
        return " and is dead"
    return " and is a casualty" if sheet.dying and not before.dying else ""


def in_words(sheet: Sheet) -> str:
    """`4 of 6 HP`."""
    return f"{sheet.hp} of {sheet.body.most_hp} HP"


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def stabilise(play: Play, character: Character) -> None:
    character.sheet = character.sheet.but(hp=1, stabilised=True, tended=character.sheet.tended + 1)
    play.say(f"{character} is stabilised, and cannot act until healed.", character, detail="1 HP")


def aid(play: Play, character: Character) -> None:
    if not character.sheet.dying:
        raise Refusal(f"{character} is not an unstabilised casualty, and needs no aid.")
    stabilise(play, character)


def heal(play: Play, character: Character, healed: Amount, how: str) -> None:
    """Restore hitpoints, or only stabilise a casualty. `how` is the sentence's verb."""
    sheet = character.sheet
    if sheet.dying and healed.points:
        stabilise(play, character)
        return
    character.sheet = sheet.but(hp=min(sheet.body.most_hp, sheet.hp + healed.points))
    if sheet.stabilised and healed.points:
        character.sheet = character.sheet.but(stabilised=False, tended=sheet.tended + 1)
        how += ", and can act again"
    change = f"{sheet.hp} → {in_words(character.sheet)}"
    play.say(f"{character} {how}.", character, detail=_dotted(healed.working, change))


def rest(play: Play, character: Character, hours: int) -> None:
    """One character's long rest, which also repairs Defenses."""
    needed = character.sheet.body.numbers["Rest Hours"]
    if character.sheet.dying:
        raise Refusal(f"{character} cannot rest until stabilised. Give aid from their /sheet.")
    if hours < needed:
        play.say(f"{character} needs a longer rest.", character, detail=f"{needed} hours")
    else:
        character.sheet = character.sheet.but(
            losses=tuple(each for each in character.sheet.losses if each.defense == USES)
        )
        heal(play, character, amount(play, character.sheet.body.words["Healing"]), "rests")


def refill_shields(sheet: Sheet) -> Sheet:
    return sheet.but(losses=tuple(loss for loss in sheet.losses if loss.defense != "Shields"))
