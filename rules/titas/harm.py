"""From a hit to a wound: choosing the blow, resisting it, and choosing where it lands (rulings A2 to A11).

Weapons, venom, psychic blows and hazards all come this way. `proceed` goes as far as it can and returns the
question that stops it; `answer` goes on from there.
"""

from collections.abc import Iterator

from rules.core import Frozen, Refusal
from rules.game import Answer, Question
from rules.play import Play, Situation
from rules.titas import gear, wounds
from rules.titas.catalogue import ATTRIBUTE_OF, ATTRIBUTES, DAMAGE_TYPES, LEVELS, WoundLine
from rules.titas.sheet import Character, Sheet
from rules.titas.thresholds import attribute_terms, trait_terms
from rules.working import Check, Term, percent, total

PERFORMANCES = {"Resist at −5": -5, "Resist as usual": 0, "Resist at +5": 5}
_WHAT_WOUNDS_DO = "Minor: −1 to resist. Major: −1 to an Attribute. Grievous: halves it. Fatal: dying."


class Harm(Frozen, frozen=True):
    """What threatens a defender, and how far it has got. A question stores it, to go on from."""

    lines: dict[str, tuple[WoundLine, ...]]  # for each blow on offer
    damage: tuple[str, ...] = ("",)
    alien: bool = False
    blow: str = ""  # a wound level, Disarm, Sunder, or Hazard for a danger with no wound
    braced: int | None = None  # the defender's answer: what a Performance Combatant adds, else 0
    landed: bool = False
    spot: str = ""  # the Attribute to wound, or the item to sunder
    bonus: int = 0  # to the defender's Threshold, for the circumstances


def resistance(harm: Harm, blow: str, attacker: Sheet | None, defender: Sheet, situation: Situation) -> Check:
    """The attacker's best line, Attribute and damage type, met by the defender's best Focus (ruling A2)."""
    defended = [
        max(_defences(harm, blow, line, damage, die, defender, situation), key=_odds)
        for line in harm.lines[blow]
        for die in _dice(line, attacker)
        for damage in harm.damage
    ]
    return min(defended, key=_odds)


def _dice(line: WoundLine, attacker: Sheet | None) -> list[list[Term]]:
    """The line's Difficulty with each Attribute that the attacker could add."""
    base = Term("", line.difficulty)
    if attacker is None or not line.attributes:
        return [[base]]
    return [[base, Term(name, attacker.current(name))] for name in line.attributes]


def _odds(check: Check) -> float:
    """Orders checks as `Check.chance` does, without the cost of a Fraction."""
    return min(max(total(check.terms) / check.sides, 0), 1)


def _defences(
    harm: Harm, blow: str, line: WoundLine, damage: str, die: list[Term], defender: Sheet, situation: Situation
) -> Iterator[Check]:
    """The Resistance check with each Focus that the line allows, after armour and Advantages."""
    tags = {"resistance", blow, "alien" if harm.alien else ""}
    if blow not in ("Disarm", "Sunder"):
        physical = damage in DAMAGE_TYPES and (
            situation.settings.energy_is_physical or damage not in ("energy", "burning")
        )
        tags |= {damage, "physical" if physical else ""}
        armour = defender.armour
        if armour and (by := armour.against.get(damage, armour.against.get("physical", 0) if physical else 0)):
            die = [*die, Term(f"{armour.name} ({damage})" if len(harm.damage) > 1 else armour.name, -by)]
    if harm.braced:
        die = [*die, Term("Performance Combatant", harm.braced)]
    for using in line.usings:
        threshold, difficulty = trait_terms(defender, tags | {ATTRIBUTE_OF[using]}, situation)
        if harm.bonus:
            threshold.append(Term("bonus", harm.bonus))
        yield Check((*attribute_terms(defender, using, resisting=True), *threshold), (*die, *difficulty))


def spots(blow: str, defender: Sheet) -> list[str]:
    """What a blow can be aimed at. An augment can be neither disarmed nor sundered."""
    if blow not in ("Disarm", "Sunder"):
        return list(ATTRIBUTES) if wounds.lowers_an_attribute(blow) else [""]
    names = [defender.wielded] if blow == "Disarm" else [defender.wielded, defender.worn]
    built_in = {item.name for item in defender.profile.gear if item.augment}
    return list(dict.fromkeys(name for name in names if defender.item(name) and name not in built_in))


def proceed(play: Play, harm: Harm, attacker: Character | None, target: Character) -> Question | None:
    """Choose the blow, resist it and land it, stopping at the first choice that somebody must make."""

    def ask(who: Character | None, text: str, choices: list[Answer]) -> Question:
        return Question(figure=who.id if who else 0, text=text, choices=tuple(choices), state=harm.model_dump_json())

    def resisted_by(blow: str) -> Check:
        return resistance(harm, blow, attacker.sheet if attacker else None, target.sheet, play.situation)

    if not harm.blow:
        blows = [blow for blow in harm.lines if spots(blow, target.sheet)]
        chances = [Answer(blow, percent(1 - resisted_by(blow).chance)) for blow in blows]
        return ask(attacker, "Choose the wound.", chances).but(hint=_WHAT_WOUNDS_DO)
    if not harm.landed:
        if harm.braced is None and harm.blow == "Cosmetic" and target.sheet.has("Performance Combatant"):
            return ask(target, f"{target} may play to the crowd.", [Answer(label) for label in PERFORMANCES])
        if harm.braced is None and play.situation.settings.defender_rolls:
            return ask(target, f"{target} must resist {_named(harm.blow)}.", [Answer("Resist")])
        result = resisted_by(harm.blow).rolled(play.dice)
        text = f"{target} {'resists' if result.passed else 'fails to resist'} {_named(harm.blow)}."
        play.say(text, target, *([attacker] if attacker else []), check=result)
        if result.passed:
            return None
        harm = harm.but(landed=True)
    options = spots(harm.blow, target.sheet)
    spot_is_moot = wounds.organs_would_ignore(target, harm.blow) or wounds.would_kill(target, harm.blow)
    if harm.spot not in options and len(options) > 1 and not spot_is_moot:
        text = "Choose what to destroy." if harm.blow == "Sunder" else "Choose the Attribute."
        return ask(attacker, text, [Answer(option) for option in options])
    if options:
        _land(play, harm.blow, harm.spot if harm.spot in options else options[0], target)
    else:  # it was dropped or destroyed while the attack waited
        play.say(f"{target} no longer holds anything to {harm.blow.lower()}.")
    return None


def answer(
    play: Play, question: Question, value: str, attacker: Character | None, target: Character
) -> Question | None:
    """Take the answer to a question that `proceed` asked, and go on."""
    if value not in [choice.value for choice in question.choices]:
        raise Refusal("That is not one of the choices.")
    harm = Harm.model_validate_json(question.state)
    if not harm.blow:
        harm = harm.but(blow=value)
    elif not harm.landed:
        harm = harm.but(braced=PERFORMANCES.get(value, 0))
    else:
        harm = harm.but(spot=value)
    return proceed(play, harm, attacker, target)


def _land(play: Play, blow: str, spot: str, target: Character) -> None:
    """Do what a blow does once it has not been resisted."""
    if blow == "Disarm":
        target.sheet = target.sheet.but(wielded="", dropped=(*target.sheet.dropped, spot))
        play.say(f"{target} drops the {spot}.")
    elif blow == "Sunder" and (item := target.sheet.item(spot)):
        target.sheet = gear.take(target.sheet, item)
        play.say(f"{target}’s {spot} is destroyed.")
    elif blow in LEVELS:
        wounds.inflict(play, target, blow, spot)


def _named(blow: str) -> str:
    return f"a {blow} Wound" if blow in LEVELS else f"the {blow.lower()}"


def hazard(using: str, difficulty: int, level: str, attribute: str, damage: str, alien: bool) -> Harm:
    """The harm of a hazard: one blow, resisted with one Attribute or Focus."""
    blow = level or "Hazard"
    return Harm(
        lines={blow: (WoundLine((using,), difficulty),)}, damage=(damage,), alien=alien, blow=blow, spot=attribute
    )
