"""The guided builder's pages: what can be chosen next, at what price, and why not."""

from collections.abc import Iterable, Sequence

from rules.buildtext import Build, Pick
from rules.core import Refusal
from rules.game import Menu, Option, Plan
from rules.names import counted
from rules.sheet import Kind
from rules.titas import items
from rules.titas.builds import held, judge, most_ranks, obstacle, price, purse_of, purses, same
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
    FOCUSES,
    MARKS,
    PROFICIENCY,
    SKILLS,
    TRAITS,
    WEAPONS,
)
from rules.titas.profile import profile, titled
from rules.titas.text import chosen, label, section_of

_RANKS_OFFERED = 20


def pages(plan: Plan) -> list[str]:
    """Aspects and Equipment appear once there are points for them."""
    ranks, sections = profile(plan.build).ranks, {section_of(pick) for pick in plan.build}
    aspects = ranks["Xenobiology"] or "Aspects" in sections
    equipment = ranks["Souvenir"] or plan.kind is Kind.NPC or "Equipment" in sections
    return ["Attributes", "Skills", "Advantages"] + ["Aspects"] * bool(aspects) + ["Equipment"] * bool(equipment)


def menus(plan: Plan, page: str, opened: Pick | None) -> list[Menu]:
    shop = _Shop(plan)
    if opened:
        return shop.follow_up(opened)
    if page == "Attributes":
        return [shop.ranks(Pick(attribute)) for attribute in ATTRIBUTES]
    owned = [pick for pick in plan.build if section_of(pick) == page]
    change = [Menu("Change or remove…", [Option(label(pick), "", pick, "open") for pick in owned[-25:]])] * bool(owned)
    if page == "Skills":
        focuses = [
            Option(focus, f"A Focus of {ATTRIBUTE_OF[focus]}. Free.", Pick(focus), held=focus in shop.whole.focuses)
            for focus in FOCUSES
        ]
        return [Menu("Choose one Focus for each Attribute", focuses, most=4), shop.entries("a Skill", SKILLS), *change]
    if page == "Equipment":
        return [shop.entries("a weapon", WEAPONS), shop.entries("armour", ARMOURS), *change]
    if page == "Aspects":
        return [shop.entries("an aspect", [*ASPECTS, *DRAWBACKS]), *change]
    return [shop.entries("an Advantage", [*ADVANTAGES, *MARKS]), *change]


def choose(plan: Plan, picks: Sequence[Pick]) -> Build:
    """Giving something up is always allowed, so that a build with mistakes can be mended in any order."""
    build = plan.build
    if picks[0].name in FOCUSES:
        build = tuple(pick for pick in build if pick.name not in FOCUSES)
    for pick in (pick._replace(choice=chosen(pick.name, pick.choice)) for pick in picks):
        if not any(same(pick, other) for other in build):
            build = (*build, pick)
        build = tuple(each for each in (pick if same(pick, other) else other for other in build) if each.ranks > 0)
    if any(pick.ranks > held(plan.build, pick) for pick in picks):
        known = judge(plan).problems
        if new := [problem for problem in judge(plan._replace(build=build)).problems if problem not in known]:
            raise Refusal(new[0])
    return build


class _Shop:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.whole, self.purses = plan, profile(plan.build), purses(plan)

    def entries(self, what: str, names: Iterable[str], augment: bool = False) -> Menu:
        options = []
        for name in names:
            pick, entry = Pick(name, augment=augment), SKILLS.get(name) or TRAITS.get(name)
            text = entry.text if entry else items.explain(items.CATALOGUE[name])
            further = _chooses(name) or (name not in EQUIPMENT and most_ranks(pick, self.whole) > 1)
            pick = pick if further else pick._replace(ranks=min(held(self.plan.build, pick) + 1, self._most(pick)))
            cost = price(Pick(name, augment=augment))
            tiered = name == AUGMENTS or (name in TRAITS and TRAITS[name].tiers)
            title = f"{name} · {'from ' if tiered else ''}{cost}"
            options.append(Option(title, self._why_not(pick) or text, pick, "open" if further else "set"))
        return Menu(f"Add {what}…", options)

    def follow_up(self, pick: Pick) -> list[Menu]:
        if pick.name == AUGMENTS:
            kinds = {"a weapon": list(WEAPONS), "armour": list(ARMOURS), "an aspect": list(ASPECTS)}
            return [self.entries(f"{what}, built in", names, augment=True) for what, names in kinds.items()]
        if pick.choice or not _chooses(pick.name):
            return [self.ranks(pick)]
        other = [Option("Something else…", "Type your own", pick._replace(ranks=self._most(pick)), "type")]
        if pick.name == PROFICIENCY:
            groups = [*FAMILY_OF, *dict.fromkeys(FAMILY_OF.values())]
            own = [item.name for item in self.whole.gear if items.stats_of(item).weapon]
            weapons = list(dict.fromkeys([*own[:6], *WEAPONS]))
            return [
                Menu("One weapon…", self._choices(pick, weapons) + other),
                Menu("A group…", self._choices(pick, groups)),
            ]
        trait = TRAITS.get(pick.name)
        options = self._choices(pick, trait.choices if trait else SKILLS[pick.name].subsets)
        what = trait.choice if trait else "a subset"
        return [Menu(f"{pick.name}: choose {what}", options + other * (trait is None or trait.typed))]

    def ranks(self, pick: Pick) -> Menu:
        now = held(self.plan.build, pick)
        most = min(self._most(pick), max(_RANKS_OFFERED, now + 4))
        options = []
        for ranks in [0, *range(max(1, most - _RANKS_OFFERED), most + 1)]:
            at = pick._replace(ranks=ranks)
            title = f"{titled(pick)} {ranks} · {counted(price(at), 'point')}"
            options.append(Option(title, self._why_not(at) if ranks > now else "", at, held=ranks == now > 0))
        return Menu(
            f"{titled(pick)}: {now}" if pick.name in ATTRIBUTES else f"{titled(pick)}: how many ranks?", options
        )

    def _choices(self, pick: Pick, choices: Iterable[str]) -> list[Option]:
        picks = [pick._replace(choice=choice) for choice in choices]
        further = self._most(pick) > 1
        return [
            Option(f"{each.choice} · {price(each)}", self._why_not(each), each, "open" if further else "set")
            for each in picks
        ]

    def _most(self, pick: Pick) -> int:
        return most_ranks(pick, self.whole)

    def _why_not(self, pick: Pick) -> str:
        if why := obstacle(pick, self.plan.kind, self.whole):
            return f"✗ {why}"
        extra = price(pick) - price(pick._replace(ranks=held(self.plan.build, pick)))
        short = extra - self.purses[purse_of(pick)].left
        return f"✗ {short} short of the {purse_of(pick)} for it" if short > 0 and extra > 0 else ""


def _chooses(name: str) -> bool:
    return bool(SKILLS[name].subsets if name in SKILLS else name in TRAITS and TRAITS[name].choice)
