"""A character's life story: used, lent, revealed, retired and deleted (rulings B7, B10 and R11)."""

from typing import Literal

from bot.actions.combat import tracker
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may
from bot.engine.results import Confirm, Confirmed
from bot.engine.state import Character, Player, Secrecy
from bot.engine.table import Table, Undo
from bot.engine.visibility import can_reveal, is_known, with_the_world
from rules.core import Refusal
from rules.sheet import Kind

Handing = Literal["lend", "take back", "for good"]


def use(table: Table, named: Named) -> None:
    character = lookup.own(table, named)
    if character.retired:
        back = "is back in play" if character.put_away else "comes out of retirement"
        table.announce(f"{table.save(character.but(retired=False))} {back}.")
    lookup.use(table, table.me, character)
    table.whisper(f"You now play {character} unless you name another.")


def give(table: Table, named: Named, user: int, how: Handing = "lend") -> None:
    character, player = lookup.own(table, named), table.player(user)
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
    given = table.save(character.but(shared=shared, owner=user if how == "for good" else character.owner))
    verb = {"lend": "shares {} with", "take back": "takes {} back from", "for good": "gives {} to"}[how]
    table.announce(f"{table.me} {verb.format(given)} {player}.")
    if how == "take back":
        return
    if _has_room_for(table, player, given):
        lookup.use(table, player, given)
    if not is_known(given):
        # Untagged, because a line that names an unseen NPC would not reach someone who has just given it away.
        table.whisper(f"{given.name} is unseen, so nobody is told. {player} will find them in /character list.")


def _has_room_for(table: Table, player: Player, character: Character) -> bool:
    """Whether it becomes their default. Nobody else may change whom the World or a Companion's player rolls for."""
    if character.is_npc:
        return player.id not in with_the_world(table)
    current = lookup.player_character(table, player)
    return current is None or current.sheet.dead or character.sheet.kind not in dict(player.using)


def reveal(table: Table, named: Named, secrecy: Secrecy = Secrecy.NAMED) -> None:
    character = lookup.own(table, named)
    if not can_reveal(character, secrecy):
        raise Refusal(f"{character} is {character.secrecy} already, and a reveal cannot be taken back.")
    shown = table.save(lookup.brought_in(table, character).but(secrecy=secrecy))
    table.undo = Undo.FINAL
    about = f" {shown.description}" if shown.description and not is_known(character) else ""
    table.announce(f"{shown} appears.{about}" if secrecy is Secrecy.NAMED else f"The sheet of {shown} is open.{about}")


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
    table.save(lookup.find(table, character.id).but(retired=True))
    table.announce(f"{character} {'is put away' if character.is_npc else 'retires'}. /character use brings them back.")


def delete(table: Table, named: Named, sure: bool = False) -> Confirm | Confirmed:
    character = _owned(table, named)
    if not sure:
        question = (
            f"Delete {character} for good? /character retire keeps a character, and /character export copies one."
        )
        return Confirm(question, "Delete for good", DeleteCharacter(character.id, sure=True))
    table.undo = Undo.FINAL
    tracker.withdraw(table, character)
    table.entities.delete(character)
    table.announce(f"{table.actor} deletes {character}.")
    return Confirmed()


def _owned(table: Table, named: Named) -> Character:
    """The organiser looks after the characters of those who have left."""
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
