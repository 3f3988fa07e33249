"""TITAS, as the bot sees it."""

from functools import partial

from rules import data
from rules.game import BuildRules, Game, Gear
from rules.sheet import Kind
from rules.titas import (
    attacks,
    builds,
    checks,
    copied,
    describe,
    gear,
    harm,
    hazards,
    items,
    menus,
    reading,
    skills,
    timesense,
    wounds,
    writing,
)
from rules.titas.catalogue import TRAITS
from rules.titas.exported import Condition
from rules.titas.sheet import Sheet

TITAS = Game[Sheet](
    name="TITAS",
    has_traveller=True,
    sense_time=timesense.sense,
    builds=BuildRules(
        words=reading.WORDS,
        read=reading.read,
        is_whole=reading.is_whole,
        amend=reading.amend,
        check_spelling=reading.check_spelling,
        from_sheet=copied.as_build,
        write=writing.sections,
        judge=builds.judge,
        make=builds.make,
        pages=menus.pages,
        menus=menus.menus,
        advice=menus.advice,
        choose=menus.choose,
        pregens=partial(data.pregens, __package__, reading.read),
    ),
    gear=Gear(
        catalogue=items.CATALOGUE,
        explain=items.explain,
        carried=gear.carried,
        weapons=attacks.weapon_names,
        give=gear.give,
        take=gear.take,
        equip=gear.equip,
        in_hand=attacks.in_hand,
        dropped=attacks.on_the_ground,
        check_stats=items.check_stats,
    ),
    condition=Condition,
    describe=describe.describe,
    explain=describe.explain,
    status=describe.status,
    remedies=describe.remedies,
    usings=items.USINGS,
    spell_out=checks.spell_out,
    label=checks.label,
    is_hurt=lambda sheet: bool(sheet.wounds),
    best_checks=describe.best_checks,
    usual_checks=checks.usual_checks,
    skills=skills.for_sheets,
    match_skill=checks.spell_out,
    difficulties=checks.DIFFICULTIES,
    other_ways=hazards.other_ways,
    check=hazards.check_or_resist,
    attack=attacks.attack,
    answer=harm.answer,
    initiative=lambda sheet: sheet.current("Legerity"),
    takes_turns=lambda sheet: not sheet.dead and not (sheet.dying and sheet.kind is Kind.NPC),
    place=hazards.place,
    places=TRAITS["Favoured Environment"].choices,
    exposure=describe.exposure,
    pass_time=wounds.pass_time,
    end_session=wounds.end_session,
)
