"""Checks and saves, made alone or called for by the World."""

from bot.actions import bouts, finding, secrets
from bot.actions.bouts import Bout, Rolled
from bot.actions.finding import Named
from bot.actions.permissions import Deed
from bot.actions.secrets import Kept, Secret, Visibility
from bot.actions.table import Table
from bot.state import Call, Character, Secrecy
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Ask
from rules.rotation.cast import Role


def check(table: Table, ask: Ask, named: Named = "", visibility: Visibility = "public") -> Rolled | Secret:
    return make(table, ask, finding.own(table, named), visibility)


def make(table: Table, ask: Ask, character: Character, visibility: Visibility) -> Rolled | Secret:
    bout = Bout(table)
    character = finding.brought_in(table, character) if visibility == "public" else character
    table.game.check(bout.play, bout.actor(finding.alive(character)), ask)
    if visibility == "public" and character.secrecy is Secrecy.OPEN:
        return bout.finish()
    bout.save()
    if visibility == "public":  # a public reply would show the options, which are part of the working
        bout.record()
        return Rolled(bouts.seen(table, bout.play.steps, table.user), private=True)
    bout.record(secrets.readers_of(table, visibility))
    return secrets.hide(table, visibility, Kept(steps=tuple(bout.play.steps)), "a check")


def best_check(table: Table, character: int, label: str) -> Rolled | Secret:
    """From a sheet's button, which must not name an unseen NPC by a slip of the thumb."""
    own = finding.own(table, character)
    ask = dict(table.game.best_checks(own.sheet)).get(label)
    if ask is None:
        raise Refusal("That sheet has changed since. Open it again with /sheet.")
    return make(table, ask, own, "private" if own.unseen else "public")


def call(table: Table, ask: Ask) -> None:
    table.require(Deed.CALL)
    label, cast = table.game.label(ask), table.session.cast
    ask = ask.but(skill=label.partition(" + ")[2])  # in full, so that it is the same Skill on every sheet
    playing = [each for each in table.present if not cast or cast.role_of(each.id) not in (Role.WORLD, Role.ASPECT)]
    players = tuple(
        each.id for each in playing if (own := finding.player_character(table, each)) and not own.sheet.dead
    )
    if not players:
        raise Refusal("Nobody here has a character to roll for. They can take one with /character pregen.")
    table.save(Call(id=new_id(), channel=table.seat.channel, ask=ask, label=label, players=players))
    table.record(f"{table.actor} calls for {label}.")


def answer_call(table: Table, call: int, way: str = "") -> None:
    called = table.entities.get(Call, call)
    if called is None:
        raise Refusal("That call is over.")
    character = finding.player_character(table, table.me)
    if any(player == table.user for player, _ in called.answers):
        raise Refusal("You have answered this call already.")
    if character is None:
        raise Refusal("A call is for the players' own characters. Roll for an NPC with /check.")
    ask = table.game.other_ways(character.sheet, called.ask, table.situation).get(way) if way else called.ask
    if ask is None:
        raise Refusal(f"{character} cannot roll that way. Press Roll.")
    bout = Bout(table)
    table.game.check(bout.play, bout.actor(finding.alive(character)), ask)
    bout.save()
    bout.record()
    table.save(called.but(answers=(*called.answers, (table.user, tuple(bout.play.steps)))))
