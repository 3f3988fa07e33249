"""Checks that wait for a press: the World's call, and a challenge to another player's character (ruling C18)."""

from collections.abc import Sequence

from bot.actions.checks import rolling
from bot.actions.combat.copies import several_made_to_roll
from bot.actions.dice.secrets import SecretResult, Visibility
from bot.engine import playing, views, whereabouts
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, holds, players_of, require
from bot.engine.resolution import Resolution, Rolled
from bot.engine.results import Spent
from bot.engine.state import WAITING, Call, Character, Player
from bot.engine.table import Table
from bot.engine.views import CallView
from bot.engine.visibility import EVERYONE, is_known, secret_keepers, seen_steps, sees_numbers
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Ask, Figure, Play, Step
from rules.text.wording import listed


def call(table: Table, ask: Ask, who: str = "", visibility: Visibility = "public") -> Rolled | SecretResult | None:
    """Ask some characters, or those who are here, for a check. NPCs roll at once, and so does everyone if blind."""
    require(table, Permission.CALL)
    ask = rolling.tidied(ask, visibility)
    if ask.resisting and ask.secret:
        raise Refusal("A wound shows on the sheet, so a hazard cannot be secret. Leave out the visibility.")
    characters = several_made_to_roll(table, who, rolling.can_harm(ask)) if who else whereabouts.here_or_party(table)
    if not characters:
        raise Refusal("Nobody here has a character to roll for. They can take one with /character pregen.")
    characters = [rolling.about_to_roll(table, each, ask) for each in characters]
    ask = rolling.spelt_out(table, ask, characters)
    waiting = [] if visibility == "blind" else [each for each in characters if _has_own_player(each)]
    at_once, resolution = [each for each in characters if each not in waiting], Resolution(table)
    for character in at_once:
        rolling.roll(resolution, character, ask)
    if not waiting:
        rolling.give_reason(resolution, ask)
        return rolling.behind_the_screen(resolution) if ask.secret else resolution.finish()
    made = Call(id=new_id(), channel=table.seat.channel, ask=ask, label=table.game.label(ask), anyone=not who)
    for character in waiting:
        resolution.figure(character)  # to be saved, if it is an Aspect's NPC that has just been brought into play
    _announce(table, made, waiting)
    made = _with_rolls(resolution, made, at_once, on_card=ask.secret)  # open rolls are in the news just above it
    table.save(made.but(waiting=tuple(each.id for each in waiting)))
    return None


def _has_own_player(character: Character) -> bool:
    """Whether a character has a player other than the World. Asking for an unseen NPC would give it away."""
    return is_known(character) and (not character.is_npc or bool(character.borrowers))


def must_press(table: Table, character: Character) -> bool:
    """Whether a character has a player of its own who is here to roll for it."""
    players = table.entities.among(Player, players_of(table, character))
    return _has_own_player(character) and any(player.present for player in players)


def _announce(table: Table, made: Call, waiting: list[Character]) -> None:
    """Tell the table of a call, and who is left out of it."""
    reason = f" ({made.ask.reason})" if made.ask.reason else ""
    if made.ask.secret:
        table.announce(f"{table.actor} calls for a secret check.")
        table.whisper(f"It is {made.label}{reason}. Press Read on its card for the results.")
    else:
        table.announce(f"{table.actor} calls for {made.label}{reason}.")
    if made.anyone and (elsewhere := [str(each) for each in playing.party(table) if each not in waiting]):
        table.announce(f"Elsewhere, and not asked: {listed(elsewhere)}.")


def challenge(table: Table, character: Character, ask: Ask, opponent: Character, answer: Ask) -> None:
    """Post an opposed check. Both sides roll when the opponent's player presses."""
    # A trial on a copy of the sheet, so that whatever is wrong with the check is refused to its author.
    table.game.check(Play(_Ones(), table.situation), Figure(character.id, str(character), character.sheet), ask)
    for each in (character, opponent):
        if each != table.entities.get(Character, each.id):  # it has just been brought into play
            table.save(each)
    made = Call(id=new_id(), channel=table.seat.channel, ask=answer, label=table.game.label(answer), anyone=False)
    table.save(made.but(waiting=(opponent.id,), challenge=(character.id, ask)))
    table.undo.group = made.id
    table.announce(f"{character} tries {table.game.label(ask)} against {opponent}.")
    if not sees_numbers(table, character, EVERYONE):  # which keeps the command, and its options, private
        table.whisper("Both sides roll when their player presses Roll.")


class _Ones:
    """Dice for a trial, which leave the table's own untouched."""

    def roll(self, count: int, sides: int) -> Sequence[int]:
        return [1] * count


def owed(table: Table) -> list[tuple[Call, list[Character]]]:
    """Each call that still waits, with those whom it waits for."""
    found = ((each, views.waiting_for(table, each)) for each in table.entities.in_state(Call, WAITING))
    return [(each, waiting) for each, waiting in found if waiting]


def excuse(table: Table, character: Character) -> None:
    """Stop waiting for a character who is leaving play. An opposed check that they began lapses."""
    for each in table.entities.in_state(Call, WAITING):
        if each.challenge and each.challenge[0] == character.id:
            table.save(each.but(waiting=(), challenge=None))
        elif character.id in each.waiting:
            table.save(each.but(waiting=tuple(other for other in each.waiting if other != character.id)))


def answer(table: Table, call: int, way: str = "") -> Rolled | None:
    """Roll for each of the player's characters that the call waits for."""
    found = _find(table, call)
    waiting = views.waiting_for(table, found)
    mine = [each for each in waiting if table.me.id in players_of(table, each)] or [_unasked(table, found)]
    other_ways = {each.id: table.game.other_ways(each.sheet, found.ask, table.situation) for each in mine}
    if way and not any(way in ways for ways in other_ways.values()):
        raise Refusal(f"{mine[0]} cannot roll that way. Press Roll.")
    if found.ask.secret:
        table.announce(f"{listed(map(str, mine))} rolled in secret.")
    return _roll(table, found, waiting, [(each, other_ways[each.id].get(way, found.ask)) for each in mine])


def _unasked(table: Table, call: Call) -> Character:
    """The character of a player who was elsewhere, or has only just come, if the call is open to them."""
    character = next((each for each in playing.party(table) if holds(table.me.id, each)), None)
    if character and (character.id in call.rolled or any(player == table.user for player, _ in call.answers)):
        raise Refusal("You have answered this call already.")
    if character is None or not call.anyone or call.ask.secret:
        raise Refusal("This call is not for any character of yours. Roll with /check.")
    return character


def roll_the_rest(table: Table, call: int) -> Rolled | None:
    """The World settles a call, by rolling for all who have not."""
    require(table, Permission.CALL)
    found = _find(table, call)
    waiting = views.waiting_for(table, found)
    if not waiting:
        raise Spent("Everyone has rolled.")
    table.announce(f"{table.actor} rolls for {listed(map(str, waiting))}.")
    return _roll(table, found, waiting, [(each, found.ask) for each in waiting])


def _roll(table: Table, call: Call, waiting: list[Character], rolls: list[tuple[Character, Ask]]) -> Rolled | None:
    """Roll for some of those who are waited for. The card is the reply, unless the player may see more."""
    steps: list[Step] = []
    for character, ask in rolls:
        resolution = Resolution(table)
        if call.challenge:
            table.undo.group = call.id
            rolling.contest(resolution, _challenger(table, call.challenge[0]), call.challenge[1], character, ask)
        else:
            rolling.roll(resolution, character, ask)
        call = _with_rolls(resolution, call, [character])
        if not steps:
            rolling.give_reason(resolution, call.ask)
        steps += resolution.play.steps
    table.save(call.but(waiting=tuple(each.id for each in waiting if each.id not in call.rolled), players=()))
    if not any(table.user in (line.readers or ()) for line in table.lines):
        return None
    return Rolled(seen_steps(table, steps, table.user), private=True, on_card=not call.ask.secret)


def _challenger(table: Table, character: int) -> Character:
    found = table.entities.get(Character, character)
    if found is None or not found.is_active:
        raise Spent("Whoever began that check is out of play now.")
    return found


def _with_rolls(resolution: Resolution, call: Call, rollers: list[Character], on_card: bool = True) -> Call:
    """Save and journal some rolls, and return the call with them. A secret roll is its player's, whoever pressed."""
    table, steps = resolution.table, tuple(resolution.play.steps)
    theirs = {user for each in rollers if call.ask.secret and _has_own_player(each) for user in players_of(table, each)}
    player = table.user if table.user in theirs else min(theirs, default=table.user)
    resolution.save()
    resolution.record({table.user, player, *secret_keepers(table)} if call.ask.secret else EVERYONE)
    if call.ask.secret and steps:
        table.final("A secret roll may have been read.")
    answers = (*call.answers, (player, steps)) if steps and on_card else call.answers
    return call.but(rolled=(*call.rolled, *(each.id for each in rollers)), answers=answers)


def read(table: Table, call: int) -> CallView:
    """What the card leaves out, for those who may see it: a secret call, or an NPC's working."""
    found = _find(table, call)
    view, public = views.call_view(table, found, table.user), views.call_view(table, found)
    if (view.shown, view.steps) == (public.shown, public.steps):
        raise Refusal("There is nothing more in this call for you to see.")
    return view


def _find(table: Table, call: int) -> Call:
    """A call. Whatever is rolled for it is rolled in its scene, wherever the button was pressed."""
    found = table.entities.get(Call, call)
    if found is None:
        raise Spent("That call is over.")
    table.seat = table.seat._replace(channel=found.channel)
    return found.but(ask=found.ask.but(called=True))  # the first release did not mark it


class AnswerCall(Press, name="answer call"):
    call: int
    way: str = ""

    def act(self, table: Table) -> object:
        return answer(table, self.call, self.way)


class RollTheRest(Press, name="roll the rest"):
    call: int

    def act(self, table: Table) -> object:
        return roll_the_rest(table, self.call)


class ReadCall(Press, name="read call"):
    call: int

    def act(self, table: Table) -> object:
        return read(table, self.call)
