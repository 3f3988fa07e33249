"""The guided builder's pages: what can be chosen next, at what price, and why not."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.core import Refusal
from rules.game import Menu, Option, Plan
from rules.sheet import Kind
from rules.text.buildtext import Build, Pick, amended
from rules.text.wording import counted, listed
from rules.titas import items
from rules.titas.attacks import arms
from rules.titas.builds import bears_on_the_rest, held, most_ranks, new_problem, obstacle
from rules.titas.catalogue import (
    ADVANTAGES,
    ARMOURS,
    ASPECTS,
    ATTRIBUTE_OF,
    ATTRIBUTES,
    AUGMENTS,
    DRAWBACKS,
    EQUIPMENT,
    FAMILY_OF,
    FOCUS_USES,
    FOCUSES,
    HOME,
    MARKS,
    PROFICIENCY,
    SKILLS,
    TRAITS,
    WEAPONS,
)
from rules.titas.choices import CHOOSING, chosen
from rules.titas.points import price, purse_of, purses
from rules.titas.profile import profile
from rules.titas.sheet import Sheet
from rules.titas.writing import label, section_of

_RANKS_OFFERED = 20
_ON_OFFER = {*ATTRIBUTES, *FOCUSES, *SKILLS, *TRAITS, *EQUIPMENT} - {AUGMENTS}


def pages(plan: Plan) -> list[str]:
    """The builder's pages. Aspects and Equipment appear once there are points for them, or for an NPC."""
    ranks, sections = profile(plan.build).ranks, {section_of(pick) for pick in plan.build}
    titles = ["Attributes", "Skills", "Advantages"]
    for title, advantage in (("Aspects", "Xenobiology"), ("Equipment", "Souvenir")):
        if ranks[advantage] or plan.kind is Kind.NPC or title in sections:
            titles.append(title)
    return titles


def advice(plan: Plan, page: str) -> str:
    """What a newcomer to this page would otherwise need the book for."""
    gear = "Weapons and armour come through the Souvenir Advantage, which opens an Equipment page."
    if page in ("Advantages", "Equipment") and (unpractised := _unpractised(plan)):
        return f"Without Weapon Proficiency, the {listed(unpractised, 'or')} is hard to hit with: D40, not D20."
    if page == "Skills":
        return "A Focus adds half of its Attribute to the checks that it suits. Its menu says what each is for."
    if page == "Attributes":
        uses = "Sinew is the body's power, Legerity its speed, Reason the mind and Spirit the personality."
        return uses if "Equipment" in pages(plan) else f"{uses} {gear}"
    return gear if page == "Advantages" and "Equipment" not in pages(plan) else ""


def _unpractised(plan: Plan) -> list[str]:
    """The weapons in a build that no proficiency covers."""
    return [name for name, arm in arms(Sheet(kind=plan.kind, build=plan.build)).items() if not arm.proficient]


def menus(plan: Plan, page: str, opened: Pick | None) -> list[Menu]:
    shop = _Shop(plan)
    if opened:
        return shop.follow_up(opened)
    if page == "Attributes":
        return [shop.ranks(Pick(attribute)) for attribute in ATTRIBUTES]
    owned = [Option(label(pick), "", pick, "open") for pick in plan.build if section_of(pick) == page]
    owned = [option for option in owned if option.pick.name != HOME]
    change = [Menu("Change or remove…", owned)] if owned else []
    if page == "Skills":
        focuses = [
            Option(focus, f"{ATTRIBUTE_OF[focus]}, for {use}.", Pick(focus), held=focus in shop.whole.focuses)
            for focus, use in FOCUS_USES.items()
        ]
        return [Menu("Choose a Focus for each Attribute…", focuses, most=4), shop.entries("a Skill", SKILLS), *change]
    if page == "Equipment":
        learning = shop.choices(Pick(PROFICIENCY), _unpractised(plan))
        learn = [Menu("Add Weapon Proficiency…", learning)] if learning else []
        return [shop.entries("a weapon", WEAPONS), *learn, shop.entries("armour", ARMOURS), *change]
    if page == "Aspects":
        return [shop.entries("an aspect", [*ASPECTS, *DRAWBACKS]), *change]
    return [shop.entries("an Advantage", [*ADVANTAGES, *MARKS]), *change]


def choose(plan: Plan, picks: Sequence[Pick]) -> Build:
    """The build with these picks. Giving up is always allowed, so that mistakes can be mended in any order."""
    if any(pick.name not in _ON_OFFER for pick in picks):
        raise Refusal("That is not one of the choices.")
    build = _with(plan.build, picks)
    if any(pick.ranks > held(plan.build, pick) for pick in picks) and (problem := new_problem(plan, build)):
        raise Refusal(problem)
    return build


def _with(build: Build, picks: Sequence[Pick]) -> Build:
    """The build with picks from a menu. One of 0 ranks is given up."""
    if picks[0].name in FOCUSES:  # their one menu gives them all
        build = tuple(pick for pick in build if pick.name not in FOCUSES)
    spelt = [pick._replace(choice=chosen(pick.name, pick.choice)) for pick in dict.fromkeys(picks)]
    return tuple(pick for pick in amended(build, spelt) if pick.ranks > 0 or pick.name == HOME)


class _Shop:
    """Makes the menus for one build."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.whole, self.purses = plan, profile(plan.build), purses(plan)

    def entries(self, what: str, names: Iterable[str], augment: bool = False) -> Menu:
        """A menu of things to add, each with its price."""
        return Menu(f"Add {what}…", [self._entry(Pick(name, augment=augment)) for name in names])

    def _entry(self, pick: Pick) -> Option:
        entry, now = SKILLS.get(pick.name) or TRAITS.get(pick.name), held(self.plan.build, pick)
        tiered = pick.name == AUGMENTS or (pick.name in TRAITS and TRAITS[pick.name].tiers)
        most = self._most(pick)
        further = pick.name in CHOOSING or (pick.name not in EQUIPMENT and most > 1)
        title = f"{pick.name} · {'from ' if tiered else ''}{price(pick)}{' ✓' if now else ''}"
        one_more = pick._replace(ranks=min(now + 1, most))
        note = self._why_not(one_more, now) or (entry.text if entry else items.explain(items.CATALOGUE[pick.name]))
        return Option(title, note, one_more, "open" if further else "set")

    def follow_up(self, pick: Pick) -> list[Menu]:
        """The menus that an option opens: for its choice or, once it has one, its ranks."""
        if pick.name == AUGMENTS:
            kinds = {"a weapon": list(WEAPONS), "armour": list(ARMOURS), "an aspect": list(ASPECTS)}
            return [self.entries(f"{what}, built in", names, augment=True) for what, names in kinds.items()]
        if pick.choice or pick.name not in CHOOSING:
            return [self.ranks(pick)]
        other = [Option("Something else…", "Type your own", pick._replace(ranks=self._most(pick)), "type")]
        if pick.name == PROFICIENCY:
            groups = [*FAMILY_OF, *dict.fromkeys(FAMILY_OF.values())]
            own = [item.name for item in self.whole.gear if items.stats_of(item).weapon]
            weapons = list(dict.fromkeys([*own, *WEAPONS]))
            return [
                Menu("One weapon…", self.choices(pick, weapons) + other),
                Menu("A group…", self.choices(pick, groups)),
            ]
        trait = TRAITS.get(pick.name)
        options = self.choices(pick, trait.choices if trait else SKILLS[pick.name].subsets)
        what = trait.choice if trait else "a subset"
        return [Menu(f"{pick.name}: choose {what}", options + (other if trait is None or trait.typed else []))]

    def ranks(self, pick: Pick) -> Menu:
        now = held(self.plan.build, pick)
        most = min(self._most(pick), max(_RANKS_OFFERED, now + 4))
        options, name = [], pick.title
        for ranks in [0, *range(max(1, most - _RANKS_OFFERED), most + 1)]:
            at = pick._replace(ranks=ranks)
            title = f"{name} {ranks} · {counted(price(at), 'point')}"
            note = self._why_not(at, now) if ranks > now else "Remove it." if now and not ranks else ""
            options.append(Option(title, note, at, held=ranks == now > 0))
        return Menu(f"{name}: {now if pick.name in ATTRIBUTES else 'how many ranks?'}", options)

    def choices(self, pick: Pick, choices: Iterable[str]) -> list[Option]:
        picks = [pick._replace(choice=choice) for choice in choices]
        does: Literal["open", "set"] = "open" if self._most(pick) > 1 else "set"
        return [
            Option(f"{each.choice} · {price(each)}", self._why_not(each, held(self.plan.build, each)), each, does)
            for each in picks
        ]

    def _most(self, pick: Pick) -> int:
        return most_ranks(pick, self.whole)

    def _why_not(self, pick: Pick, now: int) -> str:
        """Why a build that has `now` ranks of a pick cannot have all of it. Empty if it can."""
        if why := obstacle(pick, self.plan.kind, self.whole):
            return f"✗ {why}"
        extra, purse = price(pick) - (price(pick._replace(ranks=now)) if now else 0), purse_of(pick)
        if extra > 0 and (short := extra - self.purses[purse].left) > 0:
            return f"✗ Needs {counted(short, 'more ' + purse.removesuffix('s'))}."
        if pick.name not in TRAITS or (pick.name in CHOOSING and not pick.choice):
            return ""
        if not bears_on_the_rest(pick, self.plan, self.whole):
            return ""
        problem = new_problem(self.plan, _with(self.plan.build, [pick]))
        return f"✗ {problem}" if problem else ""
