"""What a place supplies and threatens, and who is exposed in it (ruling T8)."""

from itertools import pairwise

from rules.core import Refusal
from rules.play import Place
from rules.target20.items import DATA, stats_of
from rules.target20.sheet import Sheet
from rules.text.buildtext import tags_of
from rules.text.names import fold, just_names, likeness

PLACES: dict[str, dict[str, str]] = DATA["places"]

_READY_MADE = just_names("place", PLACES)
_USUAL_TAGS = {tag for each in PLACES.values() for text in each.values() for tag in tags_of(text)}
_SLIP = 82  # the likeness at which a word is taken for a known one, misspelt


def place(name: str, supplies: str, threats: str) -> Place:
    """A ready-made place, or a habitable one, changed by whatever is given."""
    known = _READY_MADE.get(name)
    if not (known or supplies or threats):
        return Place(name)
    base = PLACES[known or "Habitable"]
    return Place(known or name, _tags(supplies or base["supplies"]), _tags(threats or base["threats"]))


def likely_place(name: str) -> str:
    """The ready-made place that a name holds or nearly spells, as `Hard vacuum` does, if there is one."""
    words = fold(name).replace(",", " ").split()
    phrases = [*words, *(" ".join(pair) for pair in pairwise(words)), *("".join(pair) for pair in pairwise(words))]
    scores = {each: max((likeness(each, phrase) for phrase in phrases), default=0) for each in PLACES}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= _SLIP else ""


def _tags(text: str) -> tuple[str, ...]:
    """Needs or Hazards. Any word can be one, but a slip of a usual one would silently do nothing."""
    tags = tuple(tag for tag in tags_of(text) if tag not in ("none", "nothing"))
    for tag in set(tags) - _USUAL_TAGS:
        if near := next((usual for usual in sorted(_USUAL_TAGS) if likeness(tag, usual) >= _SLIP), None):
            raise Refusal(f"No ready-made place has “{tag}”. Did you mean {near}? If not, give it a less alike name.")
    return tags


def unmet(sheet: Sheet, where: Place) -> list[str]:
    """The Hazards of a place that a character's gear does not cancel, and the Needs that neither supplies."""
    if where.supplies is None:
        return []
    gear = [stats_of(item) for item in sheet.in_use]
    supplied = {*where.supplies, *(tag for item in gear for tag in item.supplies)}
    threats = set(where.threats) - {tag for item in gear for tag in item.cancels}
    lacking = [f"no {need}" for need in sheet.body.tags("Needs") if need not in supplied]
    return [hazard for hazard in sheet.body.tags("Hazards") if hazard in threats] + lacking


def exposure(sheet: Sheet, where: Place) -> str:
    return f"is exposed: {', '.join(troubles)}" if (troubles := unmet(sheet, where)) else ""


def is_exposed(sheet: Sheet, where: Place) -> bool:
    return bool(unmet(sheet, where))
