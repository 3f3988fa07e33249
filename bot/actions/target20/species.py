"""The species that a World adds to Target 20."""

from bot.engine.permissions import Permission, require
from bot.engine.state import Species
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.core import Refusal
from rules.target20 import builds
from rules.target20.game import TARGET_20
from rules.text.names import fold

MOST_SPECIES = 100


def define(table: Table, name: str, defaults: str) -> None:
    """Define a species, or redefine the one of this name."""
    table.only(TARGET_20, "/scene species", "Aliens are built with Xenobiology, in /character create.")
    require(table, Permission.INVENT)
    (name, defaults), known = builds.species(name, defaults), table.entities.all(Species)
    same = next((each.id for each in known if fold(each.name) == fold(name)), None)
    if same is None and len(known) >= MOST_SPECIES:
        raise Refusal(f"A campaign can add at most {MOST_SPECIES} species.")
    saved = table.save(Species(id=same or new_id(), name=name, defaults=defaults))
    table.announce(f"{table.actor} defines the species {name}: {saved.defaults or 'as the Human'}.")
