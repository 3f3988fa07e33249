"""The guided builder's pages in Target 20."""

from collections.abc import Sequence

from rules.core import Refusal
from rules.game import Menu, Option, Plan
from rules.sheet import ITEM, Item
from rules.target20.items import CATALOGUE, explain
from rules.target20.reading import BOUNDS, HUMAN, label, pick_of
from rules.target20.sheet import VIRTUES
from rules.text.buildtext import Build, Pick, Written

_PAGES = {"Virtues": VIRTUES, "Contest": ("Level", "Combat Bonus", "Vulnerability", "Hit Dice")}
_OFFERED = {"Level": range(1, 21), "Vulnerability": range(16)}


def pages(_plan: Plan) -> list[str]:
    return [*_PAGES, "Species and gear"]


def advice(_plan: Plan, page: str) -> str:
    """What a newcomer to this page would otherwise need the book for."""
    if page != "Contest":
        return ""
    return "A level adds 1 to checks and saves. Hitpoints grow only with Hit Dice, and attacks with Combat Bonus."


def menus(plan: Plan, page: str, _opened: Pick | None) -> list[Menu]:
    if page in _PAGES:
        return [_values(plan, name) for name in _PAGES[page]]
    species = [Option(name, "", Pick("Species", name)) for name in [HUMAN, *plan.species()]]
    stock = [Option(name, explain(item), Pick(ITEM, name)) for name, item in CATALOGUE.items()]
    names = dict.fromkeys(Item.read(pick.choice).name for pick in plan.build if pick.name == ITEM)
    carried = [Option(name, "", Pick(ITEM, name, 0)) for name in names]
    menus = [Menu("Species", species), Menu("Add an item…", stock), Menu("Remove…", carried)]
    return [menu for menu in menus if menu.options]


def _values(plan: Plan, name: str) -> Menu:
    if name == "Hit Dice":
        picks = [Pick(name, f"{count}d{sides}") for count in range(1, 7) for sides in (4, 6, 8, 10)]
    else:
        picks = [Pick(name, "", value) for value in _OFFERED.get(name, range(-3, 11))]
    return Menu(name, [Option(label(pick), "", pick, held=pick in plan.build) for pick in picks])


def choose(plan: Plan, picks: Sequence[Pick]) -> Build:
    pick = picks[0]
    if pick.name == ITEM and not pick.ranks:
        return tuple(each for each in plan.build if each.name != ITEM or Item.read(each.choice).name != pick.choice)
    if pick.name not in (*BOUNDS, "Hit Dice", "Species", ITEM):
        raise Refusal("That is not one of the choices.")
    pick = pick_of(Written(pick.name, pick.choice, "" if pick.choice else str(pick.ranks)))
    return (*(each for each in plan.build if each.name != pick.name or pick.name == ITEM), pick)
