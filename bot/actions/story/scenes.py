"""The scene, the game clock, and effects that the World ends (ruling C11)."""

from bot.engine import cards, lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, require
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character, Combat
from bot.engine.table import Table
from bot.engine.visibility import effect_readers, numbers_readers, seen_effects
from bot.store.entities import new_id
from rules.core import Refusal
from rules.text.names import Names, counted, listed, tidy

LONGEST_PLACE = 100


def set_scene(table: Table, name: str, supplies: str = "", threats: str = "") -> None:
    require(table, Permission.SCENE)
    place = table.game.place(tidy(name, "place", LONGEST_PLACE), supplies, threats)
    table.save(table.scene.but(place=place))
    stated = place.supplies is not None
    details = [f"It supplies {listed(place.supplies or ()) or 'nothing'}." if stated else table.game.plain_place]
    details += [f"It threatens {listed(place.threats)}."] if place.threats else []
    table.announce(" ".join([f"The scene: {place.name}.", *details]).strip())
    party, combat = lookup.party(table), table.entities.get(Combat, table.seat.channel)
    if party and stated and not any(table.game.exposure(each.sheet, place) for each in party):
        table.announce("Nobody in the party is exposed.")
    here = {each.id: each for each in party + (cards.combatants(table, combat) if combat else [])}
    for character in here.values():
        if not character.sheet.dead and (exposure := table.game.exposure(character.sheet, place)):
            table.record(f"{character} {exposure}.", numbers_readers(table, character))


def pass_time(table: Table, minutes: int) -> Rolled:
    require(table, Permission.SCENE)
    if minutes <= 0:
        raise Refusal("Say how many minutes, hours or days pass.")
    resolution = Resolution(table)
    resolution.play.say(f"Time passes: {duration(minutes)}.")
    advance_clock(resolution, minutes)
    return resolution.finish()


def advance_clock(resolution: Resolution, minutes: int) -> None:
    table = resolution.table
    table.save(table.scene.but(clock=table.scene.clock + minutes, moment=new_id()))
    resolution.play.situation = table.situation
    for character in table.entities.in_state(Character, "dying"):
        table.game.pass_time(resolution.play, resolution.figure(character), minutes)


def duration(minutes: int) -> str:
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return listed(counted(*part) for part in parts if part[0]) or "no time"


def end_effect(table: Table, named: Named, name: str) -> None:
    require(table, Permission.OVERRIDE)
    character = lookup.find(table, named)
    effect = Names("effect", {each.name: each for each in seen_effects(table, character, table.user)}).find(name)
    remaining = tuple(each for each in character.sheet.effects if each != effect)
    table.save(character.but(sheet=character.sheet.but(effects=remaining)))
    table.record(f"{table.actor} ends {effect.name} on {character}.", effect_readers(table, character, effect))


class EndEffect(Press, name="end effect"):
    character: int
    effect: str

    def act(self, table: Table) -> None:
        end_effect(table, self.character, self.effect)
