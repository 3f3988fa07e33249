"""Virtue checks, saving throws and attacks: d20 + bonuses against 20 (rulings T1, T4 and T11)."""

from collections.abc import Sequence

from rules.core import Refusal
from rules.play import Aim, Ask, Play, Situation
from rules.sheet import Effect
from rules.target20 import gear, hitpoints
from rules.target20.items import single_roll, stats_of
from rules.target20.sheet import SAVES, VIRTUES, Character, Sheet
from rules.text.cleaning import tidy
from rules.text.names import Names, just_names
from rules.working import Check, Term, total

TARGET = 20
USINGS = just_names("Virtue or save", (*VIRTUES, *SAVES))


def d20(*terms: Term, bonus: int = 0) -> Check:
    """A roll of d20 plus these terms against the target, yet to be rolled."""
    return Check((*terms, Term("bonus", bonus)) if bonus else terms, (Term("", 20),), TARGET)


def prepare(sheet: Sheet, using: str, bonus: int = 0) -> Check:
    """A Virtue check or a save."""
    numbers = sheet.body.numbers
    return d20(Term("level", numbers["Level"]), Term(using, numbers[using]), bonus=bonus)


def face_needed(sheet: Sheet, using: str) -> int:
    """The least that the d20 must show for a Virtue check or a save. It can be below 1 or above 20."""
    return TARGET - total(prepare(sheet, using).terms)


def save(play: Play, character: Character, against: str, bonus: int = 0) -> bool:
    """Roll a save, and return whether it was made."""
    result = prepare(character.sheet, against, bonus).rolled(play.dice)
    play.say(f"{character} {'makes' if result.passed else 'fails'} the Save vs. {against}.", character, check=result)
    return result.passed


def hold_on(play: Play, casualty: Character, bonus: int = 0) -> None:
    """A casualty's save: they are stabilised, or lose 1 HP."""
    if save(play, casualty, "Instadeath", bonus):
        hitpoints.stabilise(play, casualty)
    else:
        outcome = hitpoints.take_off(casualty, 1)
        play.say(f"{casualty} loses 1 HP{outcome}.", casualty, detail=hitpoints.in_words(casualty.sheet))


def usual_checks(sheet: Sheet, _situation: Situation) -> dict[str, Check]:
    """The Virtue checks and the saves. A casualty can only save."""
    return {using: prepare(sheet, using) for using in ((*VIRTUES, *SAVES) if sheet.can_act else SAVES)}


def spell_out(ask: Ask) -> Ask:
    """The check or save with its name in full. TITAS's options are refused."""
    if ask.resisting:
        raise Refusal("Wounds belong to TITAS. Here a hazard is a /save with damage or an effect, and party for all.")
    if foreign := ask.given("skill", "difficulty", "reduce", "withhold", "topic", "barrier", "aware", "hive_mind"):
        raise Refusal(f"The {foreign[0]} option belongs to TITAS. Here every roll is against 20: adjust it with bonus.")
    using = USINGS.find(ask.using)
    if _effect(ask) and using not in ("Instadeath", "Control"):
        raise Refusal("An effect goes with a save against Instadeath or Control.")
    if ask.damage and using not in ("Seeking", "Zone"):
        raise Refusal("Damage goes with a save against Seeking or Zone.")
    if ask.damage:
        single_roll(ask.damage)  # so that a mistake shows now, and not only when a save fails
    return ask.but(using=using)


def label(ask: Ask) -> str:
    return f"Save vs. {ask.using}" if ask.using in SAVES else ask.using


def _effect(ask: Ask) -> str:
    return tidy(ask.effect, "effect") if ask.effect else ""


def check(play: Play, character: Character, ask: Ask) -> None:
    """Roll a Virtue check, or a save and what a failure brings."""
    using, effect = spell_out(ask).using, _effect(ask)
    if using in VIRTUES or ask.opposed:
        _plain_check(play, character, ask.but(using=using))
    elif using == "Instadeath" and character.sheet.dying and not effect and not ask.secret:
        hold_on(play, character, ask.bonus)
    elif save(play, character, using, ask.bonus):
        return
    elif effect and using == "Instadeath":
        character.sheet = character.sheet.but(dead=True)
        play.say(f"{character} is killed by {effect}.")
    elif effect:
        character.sheet = character.sheet.but(
            effects=character.sheet.effects_with(Effect(effect), play.situation.clock)
        )
        play.say(f"{character} is {effect} until the World ends it.")
    elif ask.damage:
        dealt = hitpoints.amount(play, ask.damage)
        if using == "Zone":
            hitpoints.damage(play, character, dealt.halved())
        else:
            hitpoints.damage(play, character, dealt, "seeking")


def _plain_check(play: Play, character: Character, ask: Ask) -> None:
    """A Virtue check, or one side of an opposed roll: nothing follows from it."""
    if ask.using in VIRTUES and not character.sheet.can_act and ask.called:
        play.say(f"{character} is a casualty, and cannot try.")
        return
    if ask.using in VIRTUES:
        _must_act(character)
    result = prepare(character.sheet, ask.using, ask.bonus)._replace(opposed=ask.opposed).rolled(play.dice)
    outcome = "rolls" if ask.opposed else "succeeds at" if result.passed else "fails at"
    play.say(f"{character} {outcome} {label(ask)}.", character, check=result)


def attack(play: Play, attacker: Character, targets: Sequence[Character], aim: Aim) -> None:
    """Attack one target or, with a zone weapon, several."""
    if aim.wound or aim.attribute or aim.distance is not None:
        raise Refusal("Wound levels, Attributes and distances belong to TITAS. Here a weapon deals damage.")
    _must_act(attacker)
    held = gear.weapons(attacker.sheet)
    weapon = Names("weapon to hand", held).find(aim.weapon) if aim.weapon else held[attacker.sheet.wielded]
    if len(targets) > 1 and weapon.kind != "Zone":
        raise Refusal(f"Only a zone weapon catches several targets, and the {weapon.name} is {weapon.kind.lower()}.")
    attacker.sheet = attacker.sheet.but(wielded=weapon.name)
    kind: hitpoints.DamageKind = "seeking" if weapon.kind == "Seeking" else "plain"
    dealt = None
    for target in targets:
        if weapon.kind == "Seeking":
            play.say(f"{attacker}’s {weapon.name} seeks {target}.")
            hit, grazed = not save(play, target, "Seeking", -aim.bonus), False
        else:
            hit = _aim(play, attacker, target, weapon.name, aim.bonus)
            grazed = not hit and weapon.kind == "Zone" and not save(play, target, "Zone")
        if hit or grazed:
            dealt = dealt or hitpoints.amount(play, weapon.damage)  # one roll serves the whole zone
            hitpoints.damage(play, target, dealt if hit else dealt.halved(), kind, by=attacker)
    _spend_a_use(play, attacker, weapon.name)


def _spend_a_use(play: Play, attacker: Character, weapon: str) -> None:
    item = next((each for each in gear.carried(attacker.sheet) if each.name == weapon), None)
    if item and stats_of(item).uses:
        attacker.sheet, left = gear.use(attacker.sheet, item)
        play.say(f"{attacker} uses the {weapon}.", attacker, detail=left.capitalize())


def _aim(play: Play, attacker: Character, target: Character, weapon: str, bonus: int) -> bool:
    """Roll to hit, and return whether it did."""
    skill = Term("Combat Bonus", attacker.sheet.body.numbers["Combat Bonus"])
    result = d20(skill, Term("Vulnerability", target.sheet.body.numbers["Vulnerability"]), bonus=bonus)
    result = result.rolled(play.dice)
    how = "unarmed" if weapon == gear.UNARMED.name else f"with the {weapon}"
    play.say(f"{attacker} {'hits' if result.passed else 'misses'} {target} {how}.", attacker, target, check=result)
    return result.passed


def _must_act(character: Character) -> None:
    if not character.sheet.can_act:
        raise Refusal(f"{character} is a casualty, and cannot act until stabilised and then healed.")


def for_the_party(play: Play, ask: Ask) -> tuple[Ask, str]:
    """A save that everyone makes, and anything to tell them. One roll of damage serves a whole zone (ruling T4)."""
    if not ask.damage or USINGS.find(ask.using) != "Zone":
        return ask, ""
    dealt = hitpoints.amount(play, ask.damage)
    return ask.but(damage=str(dealt.points)), f"Whoever fails takes half of {dealt.working or dealt.points}."
