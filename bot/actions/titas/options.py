"""The fixed lists of TITAS that commands and forms offer as choices."""

from typing import Literal

from rules.titas.catalogue import Attribute, Blow, Level

__all__ = ["Attribute", "Blow", "Damage", "Level"]

Damage = Literal["slashing", "piercing", "bludgeoning", "ballistic", "tearing", "burning", "energy", "acid", "venom"]
