"""Build text as a list of changes. One that is unclear is asked about: `Bluff +1` could raise Bluff, or set it."""

from bot.actions.characters import drafts
from bot.engine.state import Draft
from bot.engine.table import Table
from rules.text import details
from rules.text.buildtext import Build, Pick, Problem, Written, write
from rules.text.names import fold


def applied(table: Table, draft: Draft, typed: Build, text: str) -> Draft:
    """The draft with the picks that a text names, less those that have more than one meaning as a change."""
    builds = table.game.builds
    had = {_subject(pick): pick for pick in draft.build if pick.ranks and not pick.augment}
    entries, _ = builds.words.read(details.read(builds.from_sheet(text).text, draft.name, builds.words).build)
    for entry in entries:
        old = had.get(_subject(entry))
        if old is None or not (numbers := _could_mean(entry, old)):
            continue
        readings = (write(old._replace(ranks=number), numbered=True) for number in dict.fromkeys(numbers))
        why = f"{draft.name} has {write(old, numbered=True)} already. What should “{entry.typed}” make it?"
        asked = Problem(why, entry.typed, tuple(each for each in readings if not builds.read(each)[1]))
        draft = draft.but(unread=(asked, *(each for each in draft.unread if each.typed != entry.typed)))
        typed = tuple(pick for pick in typed if pick.augment or _subject(pick) != _subject(old))
    return drafts.changed(table, draft, typed)


def _subject(each: Pick | Written) -> tuple[str, str]:
    return each.name, fold(each.choice)


def _could_mean(entry: Written, old: Pick) -> list[int]:
    """The ranks that a signed number, or a name with no number, could leave. There are none if it is clear."""
    is_signed = entry.value.startswith(("+", "-")) and entry.value in entry.typed and not entry.dashed
    if is_signed and entry.value[1:].isdecimal() and len(entry.value) <= 4:
        return [old.ranks + int(entry.value), int(entry.value)]
    if old.ranks > 1 and not (entry.value or entry.price):
        return [old.ranks + 1, old.ranks, 1]
    return []
