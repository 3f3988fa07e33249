"""Target 20, as the bot sees it."""

from functools import partial

from rules import data
from rules.game import BuildRules, Game, Gear
from rules.target20 import builds, copied, describe, gear, hitpoints, items, menus, places, reading, rolls, rounds
from rules.target20.exported import Condition
from rules.target20.sheet import Sheet

TARGET_20 = Game[Sheet](
    name="Target 20",
    rotates=False,
    builds=BuildRules(
        words=reading.WORDS,
        read=reading.read,
        is_whole=reading.is_whole,
        amend=reading.amend,
        from_sheet=copied.as_build,
        write=reading.sections,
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
        weapons=lambda sheet: list(gear.weapons(sheet)),
        catches_several=lambda sheet, name: gear.weapons(sheet)[name].kind == "Zone",
        give=gear.give,
        take=gear.take,
        equip=gear.equip,
        use=gear.use,
        can_handle=lambda sheet: sheet.can_act,
        check_stats=items.check_stats,
    ),
    condition=Condition,
    describe=describe.describe,
    explain=describe.explain,
    status=describe.status,
    remedies=describe.remedies,
    usings=rolls.USINGS,
    spell_out=rolls.spell_out,
    label=rolls.label,
    is_hurt=lambda sheet: sheet.hp < sheet.body.most_hp,
    best_checks=describe.best_checks,
    usual_checks=rolls.usual_checks,
    check=rolls.check,
    attack=rolls.attack,
    initiative=lambda sheet: sheet.body.numbers["Grace"],
    takes_turns=lambda sheet: sheet.can_act,
    species=builds.species,
    has_needs=True,
    place=places.place,
    places=list(places.PLACES),
    plain_place="It harms nobody.",
    likely_place=places.likely_place,
    exposure=places.exposure,
    is_harmed_by=places.is_exposed,
    endure=rounds.endure,
    end_round=rounds.end_round,
    rewind=rounds.rewind,
    end_combat=hitpoints.refill_shields,
    pass_time=rounds.pass_time,
)
