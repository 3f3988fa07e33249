"""Every topic that /rules can show. Catalogue entries are written out from the data that the rules run on."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.core import Refusal
from rules.data import load
from rules.settings import Settings
from rules.text.names import Names, fold, listed
from rules.titas import catalogue as book
from rules.titas import items, psychics


class Topic(NamedTuple):
    name: str
    game: str
    kind: str
    printed: list[str]
    rulings: list[str]
    also: tuple[str, ...] = ()


@cache
def rulings() -> dict[str, str]:
    return load(__package__, "rulings")


@cache
def topics() -> list[Topic]:
    return [*_procedures(), *_skills(), *_traits(), *_weapons(), *_armours(), *_psychic_actions()]


@cache
def index() -> dict[str, Topic]:
    """By every name that a topic goes by."""
    return {name: topic for topic in topics() for name in topic.also} | {topic.name: topic for topic in topics()}


@cache
def names() -> Names[Topic]:
    return Names("topic", index())


def find(typed: str) -> Topic:
    """Looking something up changes nothing, so here a rough name is good enough if one topic is clearly nearest."""
    try:
        return names().find(typed)
    except Refusal:
        near = process.extract(typed, list(index()), scorer=fuzz.WRatio, processor=fold, score_cutoff=80, limit=5)
        best = [index()[name] for name, score, _ in near if score >= near[0][1] - 3]
        if not best or any(topic != best[0] for topic in best):
            raise
        return best[0]


def _cited(*keys: str) -> list[str]:
    return [f"{key}: {rulings()[key]}" for key in keys]


def _procedures() -> Iterator[Topic]:
    defaults = Settings().model_dump()
    for game, rows in load(__package__, "procedures").items():
        for name, row in rows.items():
            printed = [row["printed"].format(**defaults)] if row["printed"] else []
            yield Topic(name, game, "procedure", printed, _cited(*row["rulings"]), tuple(row.get("also", ())))


def _skills() -> Iterator[Topic]:
    for skill in book.SKILLS.values():
        subsets = [f"Bought by subset, such as {listed(skill.subsets[:3], 'or')}."] if skill.subsets else []
        price = f"1 Character Point a rank, up to {book.HIGHEST_SKILL}."
        yield Topic(skill.name, "TITAS", "Skill", [skill.text, price, *subsets], _cited("C5"))


def _traits() -> Iterator[Topic]:
    for trait in book.TRAITS.values():
        advantage = trait.name in book.ADVANTAGES
        costs = listed(map(str, trait.tiers), "or") if trait.tiers else trait.cost
        price = f"{'Character' if advantage else 'Xeno'} Points: {costs}."
        repeats = (
            "" if trait.most == 1 or trait.tiers else f" Up to {trait.most} ranks." if trait.most else " Repeatable."
        )
        facts = [trait.text, *([price + repeats] if trait.cost > 0 and trait.name != book.AUGMENTS else [])]
        facts += [f"Needs {trait.requires}."] if trait.requires else []
        cited = _cited(*trait.rulings, *(["B9"] if trait.narrative else []))
        if trait.name == book.PROFICIENCY:
            families = dict.fromkeys(book.FAMILY_OF.values())
            cited += [f"{f}: {listed(g for g, of in book.FAMILY_OF.items() if of == f)}." for f in families]
        if trait.name in book.MARKS:
            facts, cited = [], [trait.text, *cited]
        yield Topic(trait.name, "TITAS", "Advantage" if advantage else "aspect", facts, cited)


def _weapons() -> Iterator[Topic]:
    for weapon in book.WEAPONS.values():
        facts = [f"Equipment Points: {weapon.cost}. {items.explain(items.CATALOGUE[weapon.name]).capitalize()}."]
        facts += [f"{blow}: {line}" for blow, line in weapon.lines.items()]
        group = f"Proficiency: {weapon.group}, in {book.FAMILY_OF[weapon.group]}."
        cited = [
            group,
            *_cited("A2", *(["A3"] if weapon.name == "Knife" else []), *(["A10"] if weapon.futuristic else [])),
        ]
        yield Topic(weapon.name, "TITAS", "weapon", facts, cited, weapon.substitutes)


def _armours() -> Iterator[Topic]:
    for armour in book.ARMOURS.values():
        facts = [
            f"Equipment Points: {armour.cost}.",
            f"Resistance Difficulty: {items.explain(items.CATALOGUE[armour.name])}.",
        ]
        yield Topic(armour.name, "TITAS", "armour", facts, _cited("A3", "A4"))


def _psychic_actions() -> Iterator[Topic]:
    for action in book.PSYCHIC_ACTIONS.values():
        reach = f" Within {action.range} feet." if action.range else ""
        check = f"Needs Potential {action.value}, and a check in D{psychics.BASE_DIFFICULTY + action.value}.{reach}"
        yield Topic(
            action.name,
            "TITAS",
            "psychic action",
            [action.text, check],
            _cited("P2", "P4" if action.range else "P3", "P6"),
        )
