"""TITAS, as the bot sees it."""

from functools import cache, partial

from rules import data
from rules.core import Refusal
from rules.game import Building, Game, Gear
from rules.play import Place
from rules.sheet import Kind
from rules.titas import attacks, builds, checks, describe, gear, items, menus, text, wounds
from rules.titas.catalogue import TRAITS
from rules.titas.sheet import Sheet


def _place(name: str, supplies: str, threats: str) -> Place:
    if supplies or threats:
        raise Refusal("Supplies and threats belong to Target 20. In TITAS, set a hazard with /resist.")
    return Place(name)


TITAS = Game[Sheet](
    name="TITAS",
    has_traveller=True,
    building=Building(
        read=text.read,
        write=text.sections,
        judge=builds.judge,
        make=builds.make,
        pages=menus.pages,
        menus=menus.menus,
        choose=menus.choose,
        pregens=cache(partial(data.pregens, __package__)),
    ),
    gear=Gear(
        catalogue=items.CATALOGUE,
        explain=items.explain,
        carried=gear.carried,
        weapons=attacks.weapon_names,
        give=gear.give,
        take=gear.take,
        equip=gear.equip,
    ),
    describe=describe.describe,
    explain=describe.explain,
    status=describe.status,
    remedies=describe.remedies,
    usings=items.USINGS,
    label=checks.label,
    best_checks=describe.best_checks,
    other_ways=checks.other_ways,
    check=checks.check,
    attack=attacks.attack,
    initiative=lambda sheet: sheet.current("Legerity"),
    takes_turns=lambda sheet: not sheet.dead and not (sheet.dying and sheet.kind is Kind.NPC),
    place=_place,
    places=TRAITS["Favoured Environment"].choices,
    plain_place="",
    exposure=describe.exposure,
    end_round=lambda _play, _figure: None,  # a round takes no game time (ruling A12)
    rewind=lambda sheet, _before, _after: sheet,
    end_combat=lambda sheet: sheet,
    pass_time=wounds.pass_time,
    end_session=wounds.end_session,
)
