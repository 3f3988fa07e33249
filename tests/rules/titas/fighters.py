"""The worked examples' characters, fresh each time."""

from rules.sheet import Kind
from rules.titas.game import TITAS
from rules.working import total
from tests import builds
from tests.rules.figures import figure

PLAIN = "Sinew 4, Legerity 4, Reason 4, Spirit 4, " + builds.FOCUSES
_CAST = {
    "Maud": (builds.MAUD, Kind.COMPANION),
    "Seer": (builds.SEER, Kind.TRAVELLER),
    "Guard": (builds.GUARD, Kind.NPC),
    "Skrit": (builds.SKRIT, Kind.COMPANION),
}


def fighter(name, extra=""):
    """Anyone who is not in the examples has 4 in every Attribute."""
    build, kind = _CAST.get(name, (PLAIN, Kind.NPC))
    return figure(TITAS, name, f"{build}, {extra}", kind)


def numbers(step):
    """The Threshold and the Difficulty."""
    return total(step.check.terms), step.check.sides
