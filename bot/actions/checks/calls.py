"""The World's call for a check, and each player's answer."""

from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.resolution import Resolution
from bot.engine.state import Call
from bot.engine.table import Table
from bot.engine.visibility import EVERYONE
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Ask
from rules.rotation.cast import Role


def call(table: Table, ask: Ask) -> None:
    require(table, Permission.CALL)
    ask = table.game.spell_out(ask)  # so that it is the same Skill on every sheet
    label, cast = table.game.label(ask), table.session.cast
    playing = [each for each in table.present if not cast or cast.role_of(each.id) not in (Role.WORLD, Role.ASPECT)]
    players = tuple(each.id for each in playing if (own := lookup.player_character(table, each)) and not own.sheet.dead)
    if not players:
        raise Refusal("Nobody here has a character to roll for. They can take one with /character pregen.")
    table.save(Call(id=new_id(), channel=table.seat.channel, ask=ask, label=label, players=players))
    table.announce(f"{table.actor} calls for {label}.")


def answer_call(table: Table, call: int, way: str = "") -> None:
    called = table.entities.get(Call, call)
    if called is None:
        raise Refusal("That call is over.")
    character = lookup.player_character(table, table.me)
    if any(player == table.user for player, _ in called.answers):
        raise Refusal("You have answered this call already.")
    if character is None:
        raise Refusal("A call is for the players' own characters. Roll for an NPC with /check.")
    ask = table.game.other_ways(character.sheet, called.ask, table.situation).get(way) if way else called.ask
    if ask is None:
        raise Refusal(f"{character} cannot roll that way. Press Roll.")
    resolution = Resolution(table)
    table.game.check(resolution.play, resolution.actor(lookup.alive(character)), ask)
    resolution.save()
    resolution.record(EVERYONE)
    table.save(called.but(answers=(*called.answers, (table.user, tuple(resolution.play.steps)))))


class AnswerCall(Press, name="answer call"):
    call: int
    way: str = ""

    def act(self, table: Table) -> None:
        answer_call(table, self.call, self.way)
