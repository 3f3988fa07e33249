"""Weapons, Defenses and survival gear, from an item's stats (rulings T3, T5 and T8)."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from rules.core import Refusal
from rules.data import load
from rules.dice.notation import parse, single
from rules.sheet import Item
from rules.text.buildtext import Written, tags_of
from rules.text.stats import read_stats, refuse_unused
from rules.text.vocabulary import Vocabulary
from rules.text.wording import counted

DATA = load(__package__, "world")
CATALOGUE = {name: Item(name, stats) for name, stats in DATA["items"].items()}

WEAPON_KINDS = ("Aimed", "Seeking", "Zone")
DEFENSES = ("Reduction", "Point Defense", "Shields", "Armour")
DEFENSE_SPELLINGS = {name: name for name in DEFENSES} | {
    "Armor": "Armour",
    "Armor Hitpoints": "Armour",
    "Armour Hitpoints": "Armour",
    "Point Defence": "Point Defense",
    "Shield": "Shields",
}
USES = "Uses"
HIGHEST_STAT = 1000

_TAGGED = ("Supplies", "Cancels")
_STATS = Vocabulary(
    {name: name for name in (*WEAPON_KINDS, "Damage", *_TAGGED, USES)} | DEFENSE_SPELLINGS,
    _TAGGED,
    lists=_TAGGED,
)


class Weapon(NamedTuple):
    name: str
    kind: str
    damage: str


class Stats(NamedTuple):
    """What an item does."""

    weapon: Weapon | None
    defenses: Counter[str]
    supplies: tuple[str, ...]
    cancels: tuple[str, ...]
    uses: int  # 0 if it never runs out


@lru_cache(maxsize=256)
def stats_of(item: Item) -> Stats:
    """What an item does. Stats that make no sense are refused."""
    written = _read(item)
    given = {stat.name: stat for stat in written}
    kinds = [kind for kind in WEAPON_KINDS if kind in given]
    damages = [stat.value or stat.choice for stat in written if stat.name in (*WEAPON_KINDS, "Damage")]
    weapon = None
    if damages:
        if len(kinds) > 1 or sum(map(bool, damages)) != 1:
            raise Refusal("A weapon has one kind and one damage, as in Aimed 1d8, Seeking 1d6 or Zone (2d6kh1 + 3).")
        weapon = Weapon(item.name, (*kinds, "Aimed")[0], single_roll(max(damages)))
    defenses = Counter({name: _strength(given[name]) for name in DEFENSES if name in given})
    supplies, cancels = (tags_of(given[name].choice) if name in given else () for name in _TAGGED)
    if USES in given and not 1 <= given[USES].number() <= HIGHEST_STAT:
        raise Refusal(f"Uses goes from 1 to {HIGHEST_STAT}.")
    return Stats(weapon, defenses, supplies, cancels, given[USES].number() if USES in given else 0)


def _read(item: Item) -> list[Written]:
    written = read_stats(_STATS, item.stats, "A weapon is written as Aimed 1d8, Seeking 1d6 or Zone 2d6.")
    return [stat._replace(value=stat.value[1:]) if stat.dashed else stat for stat in written]


def check_stats(item: Item) -> None:
    """Refuse new stats that hold something with no effect."""

    def used(stat: Written) -> Written:
        if stat.name in _TAGGED:
            return stat._replace(value="")
        return stat._replace(choice="") if stat.value else stat

    refuse_unused(item.stats, _read(item), used, lambda stat: stat.name)


def explain(item: Item) -> str:
    """An item's numbers in a few words. Empty if it has none."""
    weapon, defenses, supplies, cancels, uses = stats_of(item)
    parts = [f"{weapon.kind.lower()}, {weapon.damage}"] if weapon else []
    parts += [f"{name.lower()} {amount}" for name, amount in defenses.items()]
    parts += [f"{verb} {', '.join(tags)}" for verb, tags in (("supplies", supplies), ("cancels", cancels)) if tags]
    if uses:
        parts.append(counted(uses, "use"))
    return "; ".join(parts)


def single_roll(text: str) -> str:
    """An amount of damage or healing, as notation with its comment. It must be one roll, and not negative."""
    expression = single(parse(text))
    if str(expression).startswith(("-", "−")):
        raise Refusal("An amount of damage or healing cannot be negative. Leave out the minus sign.")
    return expression.for_keeping()


def _strength(stat: Written) -> int:
    """A Defense's number, which must be within bounds."""
    if not 0 <= stat.number() <= HIGHEST_STAT:
        raise Refusal(f"{stat.name} goes from 0 to {HIGHEST_STAT}.")
    return stat.number()
