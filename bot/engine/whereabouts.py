"""Which channel or thread each character is in: where they last acted in public, or were put (ruling S2)."""

from collections.abc import Iterable

from bot.engine import travels
from bot.engine.playing import party
from bot.engine.state import ChannelScene, Character, Combat, Whereabouts
from bot.engine.table import Table
from bot.engine.visibility import is_known
from rules.play import Place

_THE_PARTY = 0


def gather(table: Table) -> None:
    """Have the party begin a game session in this channel."""
    table.save(Whereabouts(id=_THE_PARTY, channel=table.seat.channel, episode=table.episode))


def put_here(table: Table, characters: Iterable[Character]) -> None:
    """Move characters to the actor's channel."""
    put_in(table, table.seat.channel, characters)


def put_in(table: Table, channel: int, characters: Iterable[Character]) -> None:
    """Move characters to a channel, and to its scene's year. An unseen NPC or a walk-on is nowhere."""
    scene, moved = table.scene_in(channel), []
    placed = [each for each in characters if is_known(each) and not each.walk_on]
    table.entities.among(Whereabouts, (each.id for each in placed))  # in one query
    for character in placed:
        step = scene.step if scene and character.is_npc else 0
        now = Whereabouts(id=character.id, channel=channel, episode=table.episode, scene=step)
        was = table.entities.get(Whereabouts, character.id)
        if was is None or (was.channel, was.episode, was.scene) != (now.channel, now.episode, now.scene):
            table.save(now)
            moved.append(character)
    if scene:
        travels.arrive(table, [each for each in moved if not each.is_npc], scene)


def start(table: Table) -> int | None:
    """The channel where the party began this game session, if one is running."""
    return _channel(table, _THE_PARTY)


def channel_of(table: Table, character: Character) -> int | None:
    """Where a character last acted or was put, or else where the party began."""
    return _channel(table, character.id) or start(table)


def _channel(table: Table, whose: int) -> int | None:
    found = table.entities.get(Whereabouts, whose)
    return found.channel if found and found.episode == table.episode else None


def place_of(table: Table, character: Character) -> Place:
    """The place of the scene that a character is in."""
    channel = channel_of(table, character)
    return table.place_in(channel) if channel else table.scene.place


def party_in(table: Table, channel: int) -> list[Character]:
    """Those of the party who are in a channel. With no game session to go by, that is in no thread until they act."""
    everyone = party(table)
    table.entities.among(Whereabouts, (_THE_PARTY, *(each.id for each in everyone)))  # in one query
    is_thread = channel == table.seat.channel and table.seat.parent is not None
    wanted = (channel,) if is_thread else (channel, None)
    return [each for each in everyone if channel_of(table, each) in wanted]


def here_or_party(table: Table) -> list[Character]:
    """Whom a call, a combat or a rest takes: those of the party who are here or, if none is, all of it."""
    return party_in(table, table.seat.channel) or party(table)


def party_without_a_scene(table: Table) -> list[Character]:
    """Those of the party whose channel has no scene of its own, so that the campaign's latest is theirs."""
    return [each for each in party(table) if not table.scene_in(channel_of(table, each) or 0)]


def is_offstage(table: Table, character: Character) -> bool:
    """Whether this is an NPC in no combat, that has not acted or been changed since a game session last ended."""
    if not character.is_npc or character.revision > table.session.last_ended or _channel(table, character.id):
        return False
    return character.id not in table.fighting


def npcs_in(table: Table, scene: ChannelScene) -> list[Character]:
    """The NPCs in play that have acted or been put in this very scene, and those in its channel's combat."""
    ids = [each.id for each in table.entities.owned_by(Whereabouts, scene.step)]
    if combat := table.entities.get(Combat, scene.id):
        ids += combat.ids
    return [each for each in table.entities.among(Character, ids) if each.is_npc and each.is_active and is_known(each)]


def scenes(table: Table) -> list[ChannelScene]:
    """This game session's scenes, the latest first."""
    return sorted(table.entities.in_state(ChannelScene, str(table.episode)), key=lambda each: -each.step)
