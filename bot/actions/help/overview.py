"""The answer to /help: who you are, what waits for you, and what your role does now."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.campaign import campaigns
from bot.actions.campaign.campaigns import Status
from bot.actions.help import waits
from bot.actions.help.waits import Wait
from bot.actions.items import items
from bot.actions.lore import pages
from bot.actions.titas import psychics
from bot.engine import playing, views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, holds, may
from bot.engine.state import ChannelScene, Character, LorePage, Player
from bot.engine.table import NoCampaign, Table
from rules.episodes.episode import first_episode
from rules.game import Pregen, Remedy
from rules.play import Place
from rules.rotation.cast import Part, Role
from rules.sheet import Kind
from rules.working import Check


class Glance(NamedTuple):
    """A character at a glance."""

    character: Character
    condition: str  # wounds or hitpoints, and effects


class Playing(NamedTuple):
    """The character that a player's buttons act for."""

    glance: Glance
    checks: Mapping[str, Check]  # during a game session
    is_psychic: bool
    is_able: bool  # not a casualty
    can_give: bool  # an item
    can_equip: bool
    can_use: bool


class Overview(NamedTuple):
    """All that /help shows one player."""

    status: Status
    part: Part | None  # the player's role, in this game session or as picked for the next
    playing: Playing | None
    own: list[Glance]  # their Companion and their persona, while no role says which they will play
    lacks: Kind | None  # the character that their role needs
    pregens: list[Pregen]  # of that kind
    runs_the_game: bool
    place: Place | None  # of this channel's scene
    notes: LorePage | None  # what the World is running from
    waits: list[Wait]
    fight: int  # of this channel's combat, if it has one
    anyone_is_hurt: bool  # in the party
    remedies: list[tuple[Character, Remedy]]
    server: int
    channel: int
    refused: str  # why a press on an older panel came to nothing
    skip: int  # how many of the More menu's jobs to pass over, to show those that it had no room for


class NotPlaying(NamedTuple):
    """/help where there is no one campaign."""

    why: str
    may_create: bool
    campaigns: list[str]  # to choose this channel's from


class Party(NamedTuple):
    members: list[tuple[Glance, Player | None, int | None]]  # each with its player, and the channel where it is


class Commands(NamedTuple):
    """Asks for the list of commands. With no campaign it has no ruleset."""

    ruleset: str = ""
    rotates: bool = True


def overview(table: Table, refused: str = "", skip: int = 0) -> Overview | NotPlaying:
    try:
        status = campaigns.status(table)
    except NoCampaign as why:
        if table.seat.server is None:
            return NotPlaying(str(why), may_create=False, campaigns=[])
        return NotPlaying(str(why), True, [each.name for each in campaigns.of_server(table).values()])
    me, cast = status.me, table.cast
    part = next((each for each in cast.parts if each.player == table.user), None) if cast else None
    lacks = playing.lacking(table, me) if me else None
    party, combat = playing.party(table), table.combat
    scene, runs_the_game = table.scene_in(table.seat.channel), may(table, Permission.SCENE)
    return Overview(
        status,
        part,
        _playing(table, me, part) if me else None,
        _own(table, me) if me and (part is None or part.role is Role.WORLD) and not table.session.cast else [],
        lacks,
        [each for each in table.game.builds.pregens().values() if each.kind is lacks],
        runs_the_game=runs_the_game,
        place=scene.place if scene else None,
        notes=_notes(table, scene) if runs_the_game and table.session.cast else None,
        waits=waits.everywhere(table),
        fight=combat.fight if combat else 0,
        anyone_is_hurt=any(table.game.is_hurt(each.sheet) for each in party),
        remedies=[(each, it) for each in party if each.sheet.dying for it in views.own_remedies(table, each)[:1]],
        server=table.server,
        channel=table.seat.channel,
        refused=refused,
        skip=skip,
    )


def _playing(table: Table, me: Player, part: Part | None) -> Playing | None:
    """The character that the player's buttons act for. The World has none, and only an Aspect's is an NPC."""
    role = part.role if part and table.session.cast else None
    character = playing.default_of(table, me) if role is Role.ASPECT else playing.player_character(table, me)
    if character is None or character.sheet.dead or role is Role.WORLD:
        return None
    checks = table.game.usual_checks(character.sheet, table.situation) if table.session.cast else {}
    gear, sheet = table.game.gear, character.sheet
    return Playing(
        _glance(table, character),
        checks,
        is_psychic=bool(psychics.open_to(character)),
        is_able=gear.can_handle(sheet),
        can_give=bool(gear.carried(sheet)),
        can_equip=any(items.fit_for(table, sheet, gear.equip)),
        can_use=any(items.fit_for(table, sheet, gear.use)),
    )


def _own(table: Table, me: Player) -> list[Glance]:
    used = table.entities.among(Character, (each for kind, each in me.using if kind is not Kind.NPC))
    return [_glance(table, each) for each in used if holds(me.id, each) and not each.retired]


def _notes(table: Table, scene: ChannelScene | None) -> LorePage | None:
    """The actor's page that the scene was set from or, before any scene, their unplayed ready-made episode."""
    if scene:
        page = table.entities.get(LorePage, scene.page)
    else:
        episode = first_episode(table.campaign.ruleset)
        opening = pages.called(table, episode.pages[0].name) if episode else None
        page = table.entities.get(LorePage, opening) if opening else None
    return page if page and holds(table.user, page) and (scene or page.is_unrevealed) else None


def _glance(table: Table, character: Character) -> Glance:
    return Glance(character, views.condition(table, character, table.user))


def party(table: Table) -> Party:
    """The party at a glance."""
    return Party(
        [
            (_glance(table, each), table.entities.get(Player, each.owner), whereabouts.channel_of(table, each))
            for each in playing.party(table)
        ]
    )


class OpenHelp(Press, name="help"):
    skip: int = 0

    def act(self, table: Table) -> object:
        return overview(table, skip=max(0, self.skip))


class ShowParty(Press, name="party"):
    def act(self, table: Table) -> object:
        return party(table)


class ListCommands(Press, name="commands"):
    def act(self, table: Table) -> object:
        return Commands(table.game.name, table.settings.rotation) if table.has_campaign else Commands()
