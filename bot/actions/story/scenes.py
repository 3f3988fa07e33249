"""The scene, the game clock, and effects that the World ends (ruling C11)."""

from collections.abc import Iterable

from bot.engine import cards, lookup, whereabouts
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, require
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Beat, ChannelScene, Character, Combat
from bot.engine.table import Table
from bot.engine.visibility import effect_readers, numbers_readers, seen_effects
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Place
from rules.text.names import Names, counted, listed, tidy

LONGEST_PLACE = 100


def set_scene(table: Table, name: str, supplies: str = "", threats: str = "", year: int | None = None) -> None:
    """Give this channel or thread its scene, and say whom it helps or harms."""
    require(table, Permission.SCENE)
    place = table.game.place(tidy(name, "place", LONGEST_PLACE), supplies, threats)._replace(year=year)
    table.save(ChannelScene(id=table.seat.channel, place=place, episode=table.episode, step=new_id()))
    table.save(table.scene.but(place=place))
    table.announce(f"The scene: {place}.", Beat.SCENE)
    if place.supplies is None and table.game.plain_place:
        table.announce(table.game.plain_place)
    combat = table.entities.get(Combat, table.seat.channel)
    fighting = cards.combatants(table, combat) if combat else []
    whereabouts.put_here(table, [each for each in fighting if each.is_npc])
    party = whereabouts.here_or_party(table)
    if party and place.supplies is not None and not any(table.game.exposure(each.sheet, place) for each in party):
        table.announce("Nobody in the party is exposed.")
    _tell_exposure(table, {each.id: each for each in party + fighting}.values(), place)


def _tell_exposure(table: Table, characters: Iterable[Character], place: Place) -> None:
    for character in characters:
        if not character.sheet.dead and (exposure := table.game.exposure(character.sheet, place)):
            table.record(f"{character} {exposure}.", numbers_readers(table, character))


def enter(table: Table, step: int) -> None:
    """The button on a scene's card: a player's character comes here, or the World brings the whole party."""
    scene = table.scene_in(table.seat.channel)
    if scene is None or scene.step != step:
        raise Refusal("That scene is over.")
    party, there = lookup.party(table), {each.id for each in whereabouts.party_in(table, scene.id)}
    own = [each for each in party if table.me.id in each.holders]
    if not own:
        require(table, Permission.SCENE)
    coming = [each for each in own or party if each.id not in there]
    if not coming:
        raise Refusal(f"{own[0] if own else 'The whole party'} is here already.")
    whereabouts.put_here(table, coming)
    table.announce(f"{listed(map(str, coming))} {'comes' if len(coming) == 1 else 'come'} to {scene.place.name}.")
    _tell_exposure(table, coming, scene.place)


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


class EnterScene(Press, name="enter scene"):
    step: int

    def act(self, table: Table) -> None:
        enter(table, self.step)


class EndEffect(Press, name="end effect"):
    character: int
    effect: str

    def act(self, table: Table) -> None:
        end_effect(table, self.character, self.effect)
