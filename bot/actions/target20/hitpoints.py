"""Target 20's own commands: saves, damage, healing, aid, rests and species."""

from bot.actions.checks import calls, checks
from bot.actions.dice.secrets import Secret
from bot.actions.story.scenes import advance_clock
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.lookup import Named
from bot.engine.permissions import Permission, may, require, require_for
from bot.engine.resolution import Resolution, Rolled
from bot.engine.state import Character, Species
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.core import Refusal
from rules.play import Ask
from rules.target20 import builds, hitpoints, rolls, rounds
from rules.target20.game import TARGET_20
from rules.text.names import fold

MOST_SPECIES = 100


def _subject(table: Table, named: Named) -> Character:
    """A player's own character, or anyone's for the World."""
    character = lookup.alive(lookup.chosen(table, named))
    require_for(table, character, Permission.WOUND)
    return character


def save(table: Table, ask: Ask, named: Named, party: bool) -> Rolled | Secret | None:
    table.only(TARGET_20, "/save", "Use /resist.")
    if not party:
        return checks.face_danger(table, ask, named)
    ask, announcement = rolls.for_the_party(Resolution(table).play, ask)
    calls.call(table, ask)
    if announcement:
        table.announce(announcement)
    return None


def damage(table: Table, amount: str, named: Named, kind: hitpoints.Kind) -> Rolled:
    table.only(TARGET_20, "/damage", "Use /wound give.")
    resolution = Resolution(table)
    hitpoints.damage(
        resolution.play, resolution.figure(_subject(table, named)), hitpoints.amount(resolution.play, amount), kind
    )
    return resolution.finish()


def heal(table: Table, amount: str, named: Named) -> Rolled:
    """Anyone may heal anyone: it is public, and the World can undo it."""
    table.only(TARGET_20, "/heal", "Use /wound treat.")
    character, resolution = lookup.alive(lookup.chosen(table, named)), Resolution(table)
    healed = hitpoints.amount(resolution.play, amount)
    hitpoints.heal(resolution.play, resolution.figure(character), healed, f"is healed by {table.me}")
    return resolution.finish()


def aid(table: Table, named: Named) -> Rolled:
    table.only(TARGET_20, "Aid", "Use /wound treat.")
    character, resolution = lookup.alive(lookup.find(table, named)), Resolution(table)
    if not may(table, Permission.WOUND) and not resolution.figure(helper := lookup.own(table)).sheet.can_act:
        raise Refusal(f"{helper} is in no state to give aid. Someone else must.")
    resolution.play.say(f"{table.actor} gives aid.")
    hitpoints.aid(resolution.play, resolution.figure(character))
    return resolution.finish()


def rest(table: Table, named: Named, hours: int) -> Rolled:
    """The World rests the party, and moves the clock; or anyone rests one character."""
    table.only(TARGET_20, "/rest", "Pass time with /scene time, and treat wounds with /wound treat.")
    together = may(table, Permission.SCENE) and not named
    resting = lookup.party(table) if together else [_subject(table, named)]
    if not resting:
        raise Refusal("Nobody here has a character to rest.")
    resolution = Resolution(table)
    rounds.rest(resolution.play, [resolution.figure(each) for each in resting], hours)
    if together:
        advance_clock(resolution, hours * 60)
    return resolution.finish()


def species(table: Table, name: str, defaults: str) -> None:
    table.only(TARGET_20, "/scene species", "Aliens are built with Xenobiology, in /character create.")
    require(table, Permission.INVENT)
    (name, defaults), known = builds.species(name, defaults), table.entities.all(Species)
    same = next((each.id for each in known if fold(each.name) == fold(name)), None)
    if same is None and len(known) >= MOST_SPECIES:
        raise Refusal(f"A campaign can add at most {MOST_SPECIES} species.")
    saved = table.save(Species(id=same or new_id(), name=name, defaults=defaults))
    table.announce(f"{table.actor} defines the species {name}: {saved.defaults or 'as the Human'}.")


class Aid(Press, name="aid"):
    character: int

    def act(self, table: Table) -> object:
        return aid(table, self.character)
