"""A character's life story: used, lent, revealed, retired and deleted (rulings B7, B10 and R11)."""

from typing import Literal, NamedTuple

from bot.actions.checks import calls
from bot.actions.combat import tracker
from bot.actions.lore import pictures
from bot.engine import lookup, playing, references
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may
from bot.engine.results import Confirm, Confirmed
from bot.engine.state import Character, Player, Secrecy
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE, as_seen, can_reveal, is_known, secret_readers, with_the_world
from rules.core import Refusal
from rules.sheet import Kind
from rules.text.details import in_short
from rules.text.wording import listed

Handing = Literal["lend", "take back", "for good"]


class NpcPreview(NamedTuple):
    """What the table would see of an NPC. Nothing has been revealed yet."""

    npc: Character
    level: Secrecy
    picture: bytes | None


def use(table: Table, named: Named) -> None:
    """Make a character the player's default, and bring it back if it has retired."""
    character = lookup.own(table, named)
    if character.retired:
        back = "is back in play" if character.put_away else "comes out of retirement"
        table.announce(f"{table.save(character.but(retired=False))} {back}.")
    playing.use(table, table.me, character)
    table.whisper(f"You now play {character} unless you name another.")


def give(table: Table, named: Named, user: int, how: Handing = "lend") -> None:
    """Lend a character to a player, take it back, or hand it over for good."""
    character = lookup.surely(table, lookup.own(table, named))
    if how == "take back" and user == character.owner == table.user:
        _take_back_from_all(table, character)
        return
    player = table.player(user)
    world_lends = character.is_npc and how != "for good" and may(table, Permission.LEND_NPC)
    if character.owner != table.user and not world_lends and (how, user) != ("take back", table.user):
        raise Refusal(f"{character} belongs to {table.tag(character.owner)}, who alone can hand them on.")
    if user == character.owner or (how == "lend" and user in character.shared):
        raise Refusal(f"{player} has {character} already.")
    if how == "take back" and user not in character.shared:
        raise Refusal(f"{character} is not lent to {player}.")
    if character.sheet.kind is Kind.TRAVELLER and how == "lend":
        raise Refusal("Each player has their own persona of The Traveller. Companions and NPCs can be lent.")
    others = tuple(each for each in character.shared if each != user)
    shared = (*others, user) if how == "lend" else others
    stand_ins = tuple(each for each in character.stand_ins if each != user)
    if how == "lend" and table.user not in secret_readers(character):
        stand_ins += (user,)
    owner = user if how == "for good" else character.owner
    given = table.save(character.but(shared=shared, stand_ins=stand_ins, owner=owner))
    verb = {"lend": "shares {} with", "take back": "takes {} back from", "for good": "gives {} to"}[how]
    table.announce(f"{table.me} {verb.format(given)} {player}.")
    if how == "take back":
        return
    if _becomes_default(table, player, given):
        playing.use(table, player, given)
    if not is_known(given):
        # Untagged, because a line that names an unseen NPC would not reach someone who has just given it away.
        table.whisper(f"{given.name} is unseen, so nobody is told. {player} will find them in /character list.")


def _take_back_from_all(table: Table, character: Character) -> None:
    """End every loan of a character. Discord's picker cannot name a borrower who has left the server."""
    if not character.shared:
        raise Refusal(f"{character} is not lent to anyone.")
    stand_ins = tuple(each for each in character.stand_ins if each not in character.shared)
    table.save(character.but(shared=(), stand_ins=stand_ins))
    table.announce(f"{table.me} takes {character} back from {listed(map(table.tag, character.shared))}.")


def _becomes_default(table: Table, player: Player, character: Character) -> bool:
    """Whether a gift becomes their default. It never displaces the World's NPC, or a player's living character."""
    if character.is_npc:
        return player.id not in with_the_world(table)
    current = playing.player_character(table, player)
    return current is None or current.sheet.dead or character.sheet.kind not in dict(player.using)


def reveal(
    table: Table, named: Named, secrecy: Secrecy = Secrecy.NAMED, previewed: int = 0
) -> NpcPreview | Confirmed | None:
    """Bring an NPC into view. If that shows a description or portrait, `previewed` must be the NPC's revision."""
    character = lookup.surely(table, lookup.own(table, named))
    unveils = lookup.needs_preview(table, character) and table.user in secret_readers(character)
    lessens = can_reveal(character, secrecy)
    if not (lessens or unveils):
        raise Refusal(f"{character} is {character.secrecy} already, and a reveal cannot be taken back.")
    shown = lookup.brought_in(table, character).but(secrecy=secrecy if lessens else character.secrecy)
    if unveils and previewed != character.revision:
        return NpcPreview(character, secrecy, pictures.portrait(table, character, table.user))
    shown = table.save(shown.but(veiled=False) if unveils else shown)
    table.final("A reveal is final, as the table cannot forget.")
    about = in_short(as_seen(shown, EVERYONE).description) if unveils or not is_known(character) else ""
    opens = lessens and secrecy is Secrecy.OPEN
    table.announce(f"The sheet of {shown} is open. {about}".strip() if opens else f"{shown} appears. {about}".strip())
    return Confirmed() if previewed else None


def retire(table: Table, named: Named = "") -> None:
    """Retire a character, or put an NPC away. The World can put away any that is in play, whoever made it."""
    character = lookup.chosen(table, named)
    if not (character.is_npc and is_known(character) and may(table, Permission.PUT_AWAY)):
        _owned(table, character.id)
    if character.retired:
        raise Refusal(f"{character} {'is put away' if character.is_npc else 'has retired'} already.")
    if character.sheet.dying and not character.is_npc:
        raise Refusal(f"{character} is dying, and cannot retire.")
    tracker.withdraw(table, character)
    calls.excuse(table, character)
    table.save(lookup.find(table, character.id).but(retired=True))
    table.announce(f"{character} {'is put away' if character.is_npc else 'retires'}. /character use brings them back.")


def delete(table: Table, named: Named, sure: bool = False) -> Confirm | Confirmed:
    character = _owned(table, named)
    if not sure:
        instead = "/character retire keeps a character, and /character export copies one."
        return Confirm(
            f"Delete {character} for good? {instead}", "Delete for good", DeleteCharacter(character.id, sure=True)
        )
    table.final("A deleted character is gone for good.")
    tracker.withdraw(table, character)
    calls.excuse(table, character)
    references.delete(table.entities, character)
    playing.stop_using(table, [character.id])
    table.announce(f"{table.actor} deletes {character}.")
    return Confirmed()


def _owned(table: Table, named: Named) -> Character:
    """A character that the actor owns or, for the organiser, whose owner has left."""
    character = lookup.chosen(table, named)
    abandoned = character.owner not in [player.id for player in table.players]
    if character.owner != table.user and not (abandoned and may(table, Permission.KEEP_ABANDONED)):
        raise Refusal(f"{character} belongs to {table.tag(character.owner)}. Ask them.")
    return character


class UseCharacter(Press, name="use character"):
    character: int

    def act(self, table: Table) -> None:
        use(table, self.character)


class DeleteCharacter(Press, name="delete character"):
    character: int
    sure: bool = False

    def act(self, table: Table) -> object:
        return delete(table, self.character, self.sure)


class RevealNpc(Press, name="reveal npc"):
    character: int
    level: Secrecy = Secrecy.NAMED
    previewed: int = 0

    def act(self, table: Table) -> object:
        return reveal(table, self.character, self.level, self.previewed)
