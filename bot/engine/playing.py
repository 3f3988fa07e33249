"""Which character each player is playing, and so who is in the party."""

from collections.abc import Collection

from bot.engine.permissions import controllers
from bot.engine.state import DYING, Character, Player
from bot.engine.table import Table
from rules.rotation.cast import Role
from rules.sheet import Kind

KIND_FOR = {Role.TRAVELLER: Kind.TRAVELLER, Role.COMPANION: Kind.COMPANION}


def default_of(table: Table, player: Player) -> Character | None:
    """Whom a player means when they name nobody: their NPC whose turn it is, their role's, or else their latest."""
    role = table.role_of(player.id)
    if role not in KIND_FOR:
        combat = table.combat
        up = table.entities.get(Character, combat.turn) if combat else None
        if up and up.is_npc and player.id in controllers(table, up):
            return up
    if role in (Role.WORLD, Role.ASPECT):
        return _latest(table, player, npc=True) or player_character(table, player)
    return player_character(table, player) or _latest(table, player, npc=True)


def player_character(table: Table, player: Player) -> Character | None:
    """A player's Companion or persona. The table can see which that is, so no NPC has a bearing on it."""
    role = table.role_of(player.id)
    return _latest(table, player, npc=False, wanted=KIND_FOR.get(role) if role else None)


def lacking(table: Table, player: Player) -> Kind | None:
    """The kind of character that a player's role needs, if they have no living one. With no role, any will do."""
    role = table.role_of(player.id)
    if role in (Role.WORLD, Role.ASPECT):
        return None
    character, needed = player_character(table, player), KIND_FOR[role] if role else None
    if character and not character.sheet.dead and needed in (None, character.sheet.kind):
        return None
    return needed or Kind.COMPANION


def _latest(table: Table, player: Player, npc: bool, wanted: Kind | None = None) -> Character | None:
    """The NPC, or else the other character, that a player has used last and can still play."""

    def playable(character: Character) -> bool:
        return character.is_npc == npc and not character.retired and player.id in controllers(table, character)

    using = [(kind, used) for kind, used in player.using if (kind is Kind.NPC) == npc]
    for _, used in sorted(using, key=lambda each: each[0] is not wanted):
        if (character := table.entities.get(Character, used)) and playable(character):
            return character
    owned = table.entities.owned_by(Character, player.id) if using else []
    return next(filter(playable, reversed(owned)), None)


def party(table: Table) -> list[Character]:
    """The characters of the players who are here, apart from the World and its Aspects."""
    cast = table.session.cast
    players = [each for each in table.present if not cast or cast.role_of(each.id) in KIND_FOR]
    table.entities.among(Character, (used for player in players for _, used in player.using))  # in one query
    found = {each.id: each for player in players if (each := player_character(table, player))}
    return [each for each in found.values() if not each.sheet.dead]


def dying_player_characters(table: Table) -> list[Character]:
    """The dying Companions and personas, who hold up the end of a game session, and the rotation (ruling W6)."""
    return [each for each in table.entities.in_state(Character, DYING) if not each.is_npc]


def use(table: Table, player: Player, character: Character) -> None:
    """Make a character the player's default of its kind."""
    table.save(player.using_now(character))


def stop_using(table: Table, deleted: Collection[int]) -> None:
    """Move each player whose default has been deleted on to their latest other character of its kind, if any."""
    for player in table.entities.all(Player):
        if any(used in deleted for _, used in player.using):
            latest = {each.sheet.kind: each.id for each in table.entities.owned_by(Character, player.id)}
            using = ((kind, latest.get(kind) if used in deleted else used) for kind, used in player.using)
            table.save(player.but(using=tuple((kind, used) for kind, used in using if used)))
