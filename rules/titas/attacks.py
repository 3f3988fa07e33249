"""What a character can attack with, and the attack check (rulings A1 and A6 to A10)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Refusal
from rules.game import Question
from rules.play import Aim, Play, Situation
from rules.text.names import Names, fold, just_names
from rules.text.wording import listed
from rules.titas import harm, thresholds
from rules.titas.catalogue import ASPECTS, BLOWS, FAMILY_OF, PROFICIENCY, WEAPONS, Weapon, WoundLine
from rules.titas.items import ATTRIBUTE_NAMES, stats_of
from rules.titas.sheet import Character, Sheet
from rules.working import Check, Term, total

PROFICIENT, UNPRACTISED = 20, 40
BLOW_NAMES = just_names("wound level", BLOWS)

_IMPROVISED = {"Disarm": ("Cosmetic", "Minor"), "Sunder": ("Minor", "Major")}
MELEE_REACH = 10  # feet (ruling A13)
_CLAWS = WEAPONS["Knife"]._replace(name="Tooth and Claw")
_UNARMED = WEAPONS["Truncheon"]._replace(
    name="Unarmed",
    lines={blow: line._replace(difficulty=line.difficulty - 5) for blow, line in WEAPONS["Truncheon"].lines.items()},
)
_VENOMS = {name: trait.venom for name, trait in ASPECTS.items() if trait.venom}


class Arm(NamedTuple):
    """Something that a character can attack with, and how well they can use it."""

    weapon: Weapon
    proficient: bool = True
    body: bool = True  # a fist, claw or bite, and not an item
    venom_spot: str | None = None  # for a bite, the Attribute that its venom wounds


def arms(sheet: Sheet) -> dict[str, Arm]:
    """All that a character can attack with, by name: weapons carried, then the body's own, and lastly Unarmed."""
    trained = {fold(pick.choice) for pick in sheet.build if pick.name == PROFICIENCY}
    found, whole = {}, sheet.profile
    for item in whole.gear:
        if weapon := stats_of(item).weapon:
            proficient = not trained.isdisjoint(map(fold, (item.name, weapon.group, FAMILY_OF.get(weapon.group, ""))))
            found[item.name] = Arm(weapon, proficient, body=False)
    if sheet.has(_CLAWS.name):
        found[_CLAWS.name] = Arm(_CLAWS)
    for name, (level, difficulty) in _VENOMS.items():
        if ranks := whole.ranks.get(name):
            bite = Weapon(f"Bite ({name})", ("venom",), {level: WoundLine(("Stamina",), difficulty + 10 * (ranks - 1))})
            found[bite.name] = Arm(bite, venom_spot=next(pick.choice for pick in sheet.build if pick.name == name))
    return found | {_UNARMED.name: Arm(_UNARMED)}


def weapon_names(sheet: Sheet) -> list[str]:
    return list(arms(sheet))


def in_hand(sheet: Sheet) -> str:
    """The name of what a character attacks with unless they choose (ruling A9)."""
    return _in_hand(sheet, arms(sheet))


def _in_hand(sheet: Sheet, held: dict[str, Arm]) -> str:
    return next(name for name in (sheet.wielded, _CLAWS.name, _UNARMED.name) if name in held)


def on_the_ground(sheet: Sheet) -> list[str]:
    """The names of the weapons that cannot be used until they are picked up."""
    return [name for name in dict.fromkeys(sheet.dropped) if sheet.has_dropped(name)]


def choose_arm(character: Character, typed: str) -> Arm:
    """The arm that was named, by its own name or its kind's, or else the one in hand."""
    sheet, held = character.sheet, arms(character.sheet)
    if not typed:
        return held[_in_hand(sheet, held)]
    aliases = {item.stats: item.name for item in sheet.profile.gear if item.stats in WEAPONS}
    aliases |= {name: f"Bite ({name})" for name in _VENOMS} | {"Claws": _CLAWS.name}
    names = {name: name for name in held}
    for alias, name in aliases.items():
        if name in held:
            names.setdefault(alias, name)
    name = Names("weapon to hand", names).find(typed)
    if sheet.has_dropped(name):
        raise Refusal(f"{character} dropped the {name}. Pick it up with /item equip.")
    return held[name]


def attack_check(attacker: Sheet, arm: Arm, situation: Situation) -> Check:
    """The attacker's side of the check, with whichever Focus is better for them."""
    usings = ["Dexterity"] if arm.weapon.range else ["Strength", "Dexterity"]
    skill = "Ranged Combat" if arm.weapon.range else "Close Combat"
    using = max(usings, key=lambda each: total(thresholds.attribute_terms(attacker, each)))
    return thresholds.prepare(attacker, situation, using, skill, PROFICIENT if arm.proficient else UNPRACTISED)


def _evasion(defender: Sheet, arm: Arm, situation: Situation) -> list[Term]:
    """What the defender adds to the Difficulty of hitting them."""
    guard = arms(defender).get(defender.wielded) if defender.has("En Garde") else None
    on_guard = guard and guard.proficient and not guard.body and not guard.weapon.range
    tags = ("attacked", "ranged" if arm.weapon.range else "melee", "on guard" if on_guard else "")
    return thresholds.trait_terms(defender, tags, situation)[1]


def threat(attacker: Sheet, arm: Arm) -> harm.Harm:
    """The blows that a hit with this arm can deal, improvised ones included."""
    weapon = arm.weapon
    lines: dict[str, tuple[WoundLine, ...]] = {blow: (line,) for blow, line in weapon.lines.items()}
    if arm.proficient and not weapon.range and arm.venom_spot is None:
        for blow, levels in _IMPROVISED.items():
            if attacker.has(f"Improvised {blow}"):
                lines[blow] = (*lines.get(blow, ()), *(weapon.lines[level] for level in levels))
    return harm.Harm(lines=lines, damage=weapon.damage, alien=attacker.alien or weapon.futuristic)


def attack(play: Play, attacker: Character, targets: Sequence[Character], aim: Aim) -> Question | None:
    """Roll to hit and, on a hit, go on towards the wound. Returns the choice that it stops at, if any."""
    if len(targets) != 1:
        raise Refusal("In TITAS an attack has one target.")
    (target,) = targets
    arm = choose_arm(attacker, aim.weapon)
    weapon, danger = arm.weapon, _aimed(threat(attacker.sheet, arm), arm, aim, target)
    if (aim.distance or 0) > (reach := weapon.range or MELEE_REACH):
        what = f"The {weapon.name}" if weapon.range else f"An attack {_how(arm)}"
        raise Refusal(f"{what} reaches {reach} feet, and that is {aim.distance}. Get closer.")
    own = attack_check(attacker.sheet, arm, play.situation)
    terms = (*own.terms, Term("bonus", aim.bonus)) if aim.bonus else own.terms
    result = Check(terms, (*own.die, *_evasion(target.sheet, arm, play.situation))).rolled(play.dice)
    attacker.sheet = attacker.sheet.but(wielded=weapon.name)
    play.say(
        f"{attacker} {'hits' if result.passed else 'misses'} {target} {_how(arm)}.", attacker, target, check=result
    )
    return harm.proceed(play, danger, attacker, target) if result.passed else None


def _how(arm: Arm) -> str:
    """The end of a sentence about an attack, such as "with the Rapier"."""
    if arm.venom_spot is not None:
        return "with a venomous bite"
    if arm.weapon is _UNARMED:
        return "unarmed"
    return "with Tooth and Claw" if arm.weapon is _CLAWS else f"with the {arm.weapon.name}"


def _aimed(danger: harm.Harm, arm: Arm, aim: Aim, target: Character) -> harm.Harm:
    """The harm with its blow and Attribute chosen already, where the attack's options name them."""
    blow = BLOW_NAMES.find(aim.wound) if aim.wound else ""
    if blow and blow not in danger.lines:
        raise Refusal(f"{blow} is not possible {_how(arm)}. Choose {listed(danger.lines, 'or')}.")
    if blow and not harm.spots(blow, target.sheet):
        raise Refusal(f"{target} holds nothing to {blow.lower()}. Choose a wound instead.")
    if arm.venom_spot is not None:
        return danger.but(blow=next(iter(danger.lines)), spot=arm.venom_spot)
    return danger.but(blow=blow, spot=ATTRIBUTE_NAMES.find(aim.attribute) if aim.attribute else "")
