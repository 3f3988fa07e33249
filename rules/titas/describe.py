"""A TITAS sheet in words, with every Threshold worked out."""

from collections import Counter

from rules.game import Plan, Remedy, Section
from rules.play import Ask, Place, Situation
from rules.sheet import Item
from rules.text.buildtext import Pick
from rules.text.wording import counted
from rules.titas import attacks, checks, items, psychics, wounds
from rules.titas.catalogue import ATTRIBUTE_OF, ATTRIBUTES, EQUIPMENT, LEVELS, LOST, PSYCHIC_ACTIONS, SKILLS, TRAITS
from rules.titas.points import points
from rules.titas.sheet import Sheet
from rules.titas.skills import usual_focus
from rules.titas.text import label
from rules.working import total

BOUGHT = "Advantages and equipment"
_BEST_CHECKS = 3
_MOST_SKILL_LINES = 8


def describe(sheet: Sheet, situation: Situation) -> list[Section]:
    """The sheet's sections, with what play needs first and what was bought last. `copied.py` reads it back."""
    whole = sheet.profile
    other_gear = Counter(item for item in whole.gear if not items.stats_of(item).weapon)
    sections = [
        Section("Wounds", _troubles(sheet, situation)),
        Section("Attributes", _attributes(sheet)),
        Section("Skills", _skills(sheet, situation)),
        Section("Attacks", [_attack(sheet, arm, situation) for arm in attacks.arms(sheet).values()]),
        Section("Psychics", _psychics(sheet, situation)),
        Section("Gear", [_item(sheet, item, count) for item, count in other_gear.items()]),
        Section("Abilities", _abilities(sheet)),
        Section(BOUGHT, [", ".join(map(label, _bought(sheet)))]),
        Section("Points", [points(Plan(sheet.kind, sheet.build, situation.settings))]),
    ]
    return [section for section in sections if any(section.lines)]


def explain(sheet: Sheet) -> list[Section]:
    """What each trait and item does."""
    traits = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in sheet.build if pick.name in TRAITS]
    gear = [f"{item.name}: {items.explain(item) or 'no numbers'}" for item in dict.fromkeys(sheet.profile.gear)]
    return [Section(title, lines) for title, lines in (("Advantages and aspects", traits), ("Gear", gear)) if lines]


def status(sheet: Sheet, _numbers: bool = True) -> str:
    """A line of wounds for the tracker. They are outcomes, so they show whether or not the numbers may."""
    if sheet.dead:
        return "dead"
    if not (sheet.wounds or sheet.dropped):
        return ""
    worst_first = sorted(sheet.wounds, key=lambda wound: -LEVELS.index(wound.level))
    names = Counter("dying" if wound.level == "Fatal" else str(wound) for wound in worst_first)
    parts = [name if count == 1 else f"{name} ×{count}" for name, count in names.items()]
    if sheet.dropped:
        parts.append("dropped a weapon" if sheet.item(sheet.wielded) else "disarmed")
    return ", ".join(parts)


def remedies(sheet: Sheet, situation: Situation) -> list[Remedy]:
    if not sheet.dying:
        return []
    in_time = wounds.minutes_left(sheet, situation.clock) >= 0
    return [Remedy.TREAT, Remedy.CARE, Remedy.DIE] if in_time else [Remedy.CARE, Remedy.DIE]


def best_checks(sheet: Sheet) -> list[tuple[str, Ask]]:
    """The highest Thresholds: of Skills, each with the Focus that usually goes with it, and then of bare Focuses."""

    def threshold(ask: Ask) -> int:
        return total(checks.attribute_terms(sheet, ask.using)) + sheet.profile.skill(ask.skill)

    skilled = [Ask(using=using, skill=skill) for skill in sheet.profile.skills if (using := _usual_focus(skill))]
    used = {ask.using for ask in skilled}
    focuses = [_focus_of(sheet, attribute) for attribute in ATTRIBUTES]
    bare = [Ask(using=focus) for focus in focuses if focus not in used]
    asks = sorted(skilled, key=threshold, reverse=True) + sorted(bare, key=threshold, reverse=True)
    return [(checks.label(ask), ask) for ask in asks[:_BEST_CHECKS]]


def exposure(sheet: Sheet, place: Place) -> str:
    favoured = [pick.choice for pick in sheet.build if pick.name == "Favoured Environment"]
    bonus = 2 * sum(checks.is_in(choice, place.name) for choice in favoured)
    return f"is in a Favoured Environment: +{bonus} to every Threshold" if bonus else ""


def _focus_of(sheet: Sheet, attribute: str) -> str:
    """The character's Focus for an Attribute or, for an NPC that has none, the Attribute itself."""
    return next((focus for focus in sheet.profile.focuses if ATTRIBUTE_OF[focus] == attribute), attribute)


def _attributes(sheet: Sheet) -> list[str]:
    """A line for each, or one for all if there is nothing to say but their values."""
    lines = [_attribute(sheet, attribute) for attribute in ATTRIBUTES]
    return lines if sheet.profile.focuses or sheet.wounds else [", ".join(lines)]


def _attribute(sheet: Sheet, attribute: str) -> str:
    bought, built, now = sheet.profile.ranks[attribute], sheet.profile.attributes[attribute], sheet.current(attribute)
    focus, parts = _focus_of(sheet, attribute), [f"{attribute} {now}{f' (of {built})' if now != built else ''}"]
    usual, resisting = (total(checks.attribute_terms(sheet, focus, resisting)) for resisting in (False, True))
    if focus != attribute:
        parts.append(f"{focus} {usual}")
    if usual != resisting:
        parts.append(f"resists at {sheet.current(attribute, True)}{f' and {resisting}' if focus != attribute else ''}")
    if bought != built:
        parts.append(f"bought at {bought}")
    return " · ".join(parts)


def _usual_focus(skill: str) -> str:
    """The Focus that a Skill usually goes with. Nothing for fighting, which has /attack."""
    return "" if skill in ("Close Combat", "Ranged Combat") else usual_focus(skill)


def _skills(sheet: Sheet, situation: Situation) -> list[str]:
    skills = sheet.profile.skills
    if len(skills) > _MOST_SKILL_LINES:
        return [", ".join(f"{skill} {ranks}" for skill, ranks in skills.items())]
    lines = []
    for skill, ranks in skills.items():
        line = f"{skill} {ranks}"
        if using := _usual_focus(skill):
            check = checks.prepare(sheet, situation, using, skill, checks.USUAL_DIFFICULTY)
            line += f" · {total(check.terms)} with {using}"
        lines.append(line)
    return lines


def _bought(sheet: Sheet) -> list[Pick]:
    """The rest of the build, less any equipment that has been lost."""
    carried, picks = Counter(sheet.profile.gear), []
    for pick in sheet.build:
        if pick.name in EQUIPMENT:
            if left := min(pick.ranks, carried[Item(pick.choice or pick.name, pick.name, pick.augment)]):
                picks.append(pick._replace(ranks=left))
        elif pick.name not in (*ATTRIBUTE_OF, *SKILLS, LOST):
            picks.append(pick)
    return picks


def _abilities(sheet: Sheet) -> list[str]:
    """The traits that the table must remember, spelt out. Those with arithmetic apply by themselves."""
    picks = [pick for pick in sheet.build if pick.name in TRAITS and TRAITS[pick.name].narrative]
    lines = [f"{label(pick)}: {TRAITS[pick.name].text}" for pick in picks]
    if sheet.has("Timesense") and sheet.profile.home is None:
        lines.append("Timesense needs a home year: use /character edit, with a build such as Home 1881.")
    return lines


def _attack(sheet: Sheet, arm: attacks.Arm, situation: Situation) -> str:
    check, name = attacks.attack_check(sheet, arm, situation), arm.weapon.name
    wielded = name == sheet.wielded and not arm.body
    state = " (dropped)" if sheet.has_dropped(name) else " (wielded)" if wielded else ""
    reach = f", {arm.weapon.range} feet" if arm.weapon.range else ""
    return f"{name}{state}: Threshold {total(check.terms)}, D{check.sides}{reach}"


def _item(sheet: Sheet, item: Item, count: int) -> str:
    notes = []
    if item.name == sheet.worn:
        notes.append("worn")
    if item.augment:
        notes.append("built in")
    if count > 1:
        notes.append(f"×{count}")
    text = f"{item.name} ({', '.join(notes)})" if notes else item.name
    return f"{text}: {items.explain(item)}" if item.stats else text


def _troubles(sheet: Sheet, situation: Situation) -> list[str]:
    lines = [status(sheet)] if sheet.dead or sheet.wounds else []
    if sheet.dying:
        left = wounds.minutes_left(sheet, situation.clock)
        lines.append(f"{counted(left, 'minute')} left for treatment" if left >= 0 else "Needs intensive care")
    return lines + [f"Unfamiliar with {each.topic}: −{each.left}" for each in sheet.unfamiliar if each.left]


def _psychics(sheet: Sheet, situation: Situation) -> list[str]:
    lines = []
    if known := [action for action in PSYCHIC_ACTIONS.values() if action.value <= sheet.profile.potential]:
        threshold = total(psychics.psychic_check(sheet, known[0], situation).terms)
        lines.append(f"Potential {sheet.profile.potential}, Threshold {threshold}")
        lines.append(", ".join(f"{action.name} D{psychics.BASE_DIFFICULTY + action.value}" for action in known))
    if sheet.has("Hive Mind Access"):
        lines.append(f"Hive mind: {counted(checks.hive_uses_left(sheet, situation.session), 'use')} left")
    return lines
