"""What an item does: a catalogue entry, or stats that the World wrote (ruling B8)."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.core import Refusal, Unclear
from rules.sheet import Item
from rules.text.buildtext import Written, choice_text
from rules.text.names import Names, just_names
from rules.text.stats import read_stats, refuse_unused
from rules.text.vocabulary import Vocabulary
from rules.text.wording import listed
from rules.titas.catalogue import (
    ARMOURS,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    BLOWS,
    DAMAGE_TYPES,
    EQUIPMENT,
    FAMILY_OF,
    LEVELS,
    SKILLS,
    SUBSTITUTES,
    WEAPONS,
    Armour,
    Weapon,
    WoundLine,
    spellings,
)

GROUPS = Names("proficiency group", spellings(list(FAMILY_OF)))
USINGS = just_names("Attribute or Focus", ATTRIBUTE_OF)
ATTRIBUTE_NAMES = just_names("Attribute", ATTRIBUTES)
CATALOGUE = {name: Item(name, name) for name in EQUIPMENT} | {name: Item(name, of) for name, of in SUBSTITUTES.items()}

_TYPES = [kind.title() for kind in (*DAMAGE_TYPES, "acid", "physical")]
_STATS = Vocabulary(
    spellings([*EQUIPMENT, *SKILLS, *BLOWS, *_TYPES, "Range", "Group", "Futuristic", "Legerity"]),
    choosing=["Group", *(skill.name for skill in SKILLS.values() if skill.subsets)],
    hints={subset: f"{skill.name} ({subset})" for skill in SKILLS.values() for subset in skill.subsets}
    | dict.fromkeys(("Fire", "Flaming"), "Burning"),
)
# A wound line as the book prints it: `Major Wound - Grace or Stamina Resistance, D20 + Sinew`.
_PRINTED_LINE = re.compile(
    rf"\b({'|'.join(BLOWS)})(?: wound)? ?[-–—:]? ?([a-z]++(?: or [a-z]++)?(?: resistance)?,? d[0-9]{{1,3}}"
    r"(?: ?\+ ?[a-z]++(?: or [a-z]++)?)?)",
    re.IGNORECASE,
)


class Stats(NamedTuple):
    """What an item does."""

    weapon: Weapon | None = None
    armour: Armour | None = None
    tools: tuple[tuple[str, int], ...] = ()  # a Skill and its bonus


@lru_cache(maxsize=256)
def stats_of(item: Item) -> Stats:
    """What an item does. Stats that make no sense are refused."""
    written = _read(item)
    for stat in written:
        if stat.name in EQUIPMENT and (stat.choice or stat.value):
            raise Refusal(f"{stat.name} takes no number or choice here. Add the lines or damage types that differ.")
    tools = tuple((_skill(stat), _amount(stat)) for stat in written if stat.name in SKILLS)
    protective = [stat for stat in written if _protects(stat)]
    offensive = [stat for stat in written if stat.name not in SKILLS and not _protects(stat)]
    return Stats(_weapon(item.name, offensive), _armour(item.name, protective), tools)


def _read(item: Item) -> list[Written]:
    advice = "Stats are written as Longsword, Burning; or Physical 4; or Insight 2."
    return [_tidied(stat) for stat in read_stats(_STATS, _PRINTED_LINE.sub(r"\1 (\2)", item.stats), advice)]


def _tidied(stat: Written) -> Written:
    """A stat with a bracketed number as its value: `Physical (4)` is `Physical 4`."""
    is_number = stat.name in (*SKILLS, "Physical", "Legerity", "Range") and re.fullmatch(
        r"[+-]?[0-9]{1,6}", stat.choice
    )
    return stat._replace(choice="", value=stat.choice) if is_number and not stat.value else stat


def check_stats(item: Item) -> None:
    """Refuse new stats that hold something with no effect."""

    def used(stat: Written) -> Written:
        takes_choice = stat.name in (*_STATS.choosing, *BLOWS)
        takes_number = stat.name not in (*BLOWS, "Group", "Futuristic")
        return stat._replace(choice=stat.choice if takes_choice else "", value=stat.value if takes_number else "")

    def subject(stat: Written) -> object:
        kind = "weapon" if stat.name in WEAPONS else "armour" if stat.name in ARMOURS else stat.name
        return kind, _protects(stat), stat.choice if stat.name in SKILLS else ""

    written = _read(item)
    refuse_unused(item.stats, written, used, subject)
    for stat in written:
        why, values = _doubt(stat)
        if why:
            raise Unclear(why, (item.stats.replace(stat.typed, str(stat._replace(value=each))) for each in values))
    types = [stat for stat in written if stat.name in _TYPES]
    if len(types) == len(written) > 1 and [stat for stat in types if stat.value] == types[-1:]:
        each = ", ".join(f"{stat.name} {types[-1].value}" for stat in types)
        raise Unclear("Armour needs a number after each damage type.", [each])


def _doubt(stat: Written) -> tuple[str, list[str]]:
    """Why a stat's number may not mean what it would be taken for, and the numbers to offer."""
    if stat.dashed and stat.name in SKILLS:
        return f"Is “{stat.typed}” a bonus or a penalty?", [stat.value[1:], stat.value]
    if stat.name == "Legerity" and stat.value.startswith("+"):
        return "An item can lower Legerity, but not raise it.", [f"-{stat.value[1:]}"]
    if stat.name == "Range" and stat.value.startswith("-"):
        return "Range cannot be negative.", [stat.value[1:]]
    if stat.name == "Range" and stat.value and stat.typed.lower().endswith(("m", "metres", "meters")):
        return "Range is in feet.", [str(round(stat.number() * 10 / 3)), stat.value]
    return "", []


def explain(item: Item) -> str:
    """An item's numbers in a few words. Empty if it has none."""
    weapon, armour, tools = stats_of(item)
    parts = [item.stats] if item.stats in EQUIPMENT and item.stats != item.name else []
    if weapon:
        parts.append(listed(weapon.damage, "or") + (f", {weapon.range} feet" if weapon.range else ""))
    if armour:
        other = "other physical" if len(armour.against) > 1 else "physical"
        parts += [f"{other if kind == 'physical' else kind} −{by}" for kind, by in armour.against.items()]
        parts += [f"Legerity −{armour.penalty}"] if armour.penalty else []
    return ", ".join(parts + [f"{skill} {bonus:+}" for skill, bonus in tools])


def _protects(stat: Written) -> bool:
    """Whether a stat is one of armour. A damage type is if it has a number, and is a weapon's if not."""
    return stat.name in (*ARMOURS, "Legerity", "Physical") or (stat.name in _TYPES and bool(stat.value))


def _weapon(name: str, stats: list[Written]) -> Weapon | None:
    if not stats:
        return None
    like = next((WEAPONS[stat.name] for stat in stats if stat.name in WEAPONS), Weapon(name, (), {}))
    given = {stat.name: stat for stat in stats}
    weapon = like._replace(
        name=name,
        damage=tuple(stat.lower() for stat in given if stat in _TYPES) or like.damage,
        lines=like.lines | {blow: _line(given[blow]) for blow in BLOWS if blow in given},
        group=_group(given["Group"].choice) if "Group" in given else like.group,
        range=max(1, _amount(given["Range"], 100_000)) if "Range" in given else like.range,
        futuristic=like.futuristic or "Futuristic" in given,
    )
    if not (weapon.damage and set(LEVELS) <= set(weapon.lines)):
        raise Refusal(
            "A weapon needs a damage type and all five wound lines. It is quicker to start from one in the"
            " book and change it: Longsword, Burning, Major (Grace, D20 + Sinew)."
        )
    return weapon


def _group(typed: str) -> str:
    try:
        return GROUPS.find(typed)
    except Refusal as unknown:
        raise Refusal(f"{unknown} With no Group, proficiency is bought by the weapon's own name.") from None


def _line(stat: Written) -> WoundLine:
    parts = re.fullmatch(r"(.+?)(?: resistance)?[ ,]{1,3}d([0-9]{1,3})(?: ?\+ ?(.+))?", stat.choice, re.IGNORECASE)
    if not parts:
        raise Refusal(f"Write that line as {stat.name} (Grace or Stamina, D20 + Sinew).")
    usings, attributes = (re.split(" or ", part, flags=re.IGNORECASE) if part else [] for part in (parts[1], parts[3]))
    return WoundLine(tuple(map(USINGS.find, usings)), int(parts[2]), tuple(map(ATTRIBUTE_NAMES.find, attributes)))


def _armour(name: str, stats: list[Written]) -> Armour | None:
    if not stats:
        return None
    like = next((ARMOURS[stat.name] for stat in stats if stat.name in ARMOURS), Armour(name, {}))
    against = like.against | {stat.name.lower(): abs(_amount(stat)) for stat in stats if stat.name in _TYPES}
    penalty = next((abs(_amount(stat)) for stat in stats if stat.name == "Legerity"), like.penalty)
    return Armour(name, against, like.cost, penalty)


def _skill(stat: Written) -> str:
    if SKILLS[stat.name].subsets and not stat.choice:
        raise Refusal(f"{stat.name} needs a subset, as in {stat.name} ({SKILLS[stat.name].subsets[0]}) 2.")
    return f"{stat.name} ({choice_text(stat.choice)})" if SKILLS[stat.name].subsets else stat.name


def _amount(stat: Written, most: int = 99) -> int:
    if abs(stat.number()) > most:
        raise Refusal(f"{stat.name} can be at most {most}.")
    return stat.number()
