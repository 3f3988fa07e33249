"""Which persona The Traveller wears: telling the table when that changes, and offering the next when one dies."""

from typing import NamedTuple

from bot.engine.playing import player_character
from bot.engine.state import Beat, Character, LastPersona, Player
from bot.engine.table import Table
from bot.engine.tags import characters_in
from bot.engine.visibility import EVERYONE
from rules.game import Pregen
from rules.rotation.cast import Cast, Role
from rules.sheet import Kind


class NextPersona(NamedTuple):
    """A persona has died, and these are the ways for its player to go on."""

    dead: Character
    living: list[Character]
    pregens: list[Pregen]


def persona(table: Table, cast: Cast | None) -> Character | None:
    """The living persona of whoever is The Traveller in this cast."""
    user = cast.holder(Role.TRAVELLER) if cast else None
    player = table.entities.get(Player, user) if user else None
    character = player_character(table, player) if player else None
    return character if character and _is_living_persona(character) else None


def _is_living_persona(character: Character) -> bool:
    return character.sheet.kind is Kind.TRAVELLER and character.is_active


def follow_persona(table: Table) -> None:
    """Write the running game session's persona into its story, and announce one that differs from the last."""
    now, last, session = persona(table, table.session.cast), table.entities.get(LastPersona), table.session.number
    if now is None:
        return
    if last and now.id not in characters_in(last.named):
        table.announce(f"The Traveller changes: {last.named} becomes {now}.", Beat.PERSONA)
    elif last is None or last.session != session:
        table.chronicle(Beat.PERSONA, f"The Traveller is {now}.", EVERYONE)
    else:
        return
    table.save(LastPersona(named=str(now), session=session))


def offer_next(table: Table, dead: Character) -> None:
    """Offer a dead persona's player their other personas, and the ready-made ones."""
    living = list(filter(_is_living_persona, table.entities.owned_by(Character, dead.owner)))
    pregens = [each for each in table.game.builds.pregens().values() if each.kind is Kind.TRAVELLER]
    table.asides.append(NextPersona(dead, living, [each for each in pregens if each.name != dead.name]))
