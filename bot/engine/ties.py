"""Who holds the NPCs and pages that are tied to Aspects: whoever plays that Aspect now.

Holders are worked out from the cast after each action, so they go back however an Aspect ends. They are stored, as
names and searches are indexed by their readers, but without a revision, so undo neither restores nor waits for them.
"""

from collections import defaultdict

from bot.engine.state import Brief, Character, LiveRotation, Loans, LorePage, Player, Session
from bot.engine.table import Table
from bot.engine.visibility import is_known, secret_readers

Tied = Character | LorePage

_BEARING = (Session, LiveRotation, Brief, Character, LorePage)


def tied_to(table: Table, brief: Brief) -> list[Tied]:
    """What a brief is tied to, in its order, less whatever its World has since deleted or given away."""
    found = {each.id: each for each in _among(table, set(brief.ties)) if can_tie(each, brief.owner)}
    return [found[each] for each in brief.ties if each in found]


def can_tie(subject: Tied, world: int) -> bool:
    """A World can tie their own pages, and any NPC that they hold or that is in play."""
    if isinstance(subject, LorePage):
        return subject.owner == world
    return subject.is_npc and (world in (subject.owner, *subject.shared) or is_known(subject))


def keep_in_step(table: Table) -> None:
    """Hand tied NPCs and pages to the players of their Aspects, and take back the rest."""
    changed = [key for key in table.entities.before if key[0] in _BEARING]
    if not changed:
        return
    wanted, loans = _wanted(table), table.entities.get(Loans) or Loans()
    written = (table.entities.get(*key) for key in changed)  # an undo can restore one as it was while on loan
    restored = {each.id for each in written if isinstance(each, Tied) and each.aspects}
    if not (wanted or loans.ids or restored):
        return
    for subject in _among(table, {*wanted, *loans.ids, *restored}):
        _lend(table, subject, wanted.get(subject.id, {}))
    if set(loans.ids) != set(wanted):
        table.entities.put(Loans(ids=tuple(wanted)))
    for npc in reversed(wanted):  # so that the first which is tied ends up as the default
        if character := table.entities.get(Character, npc):
            _become_default(table, character)


def _wanted(table: Table) -> dict[int, dict[int, int]]:
    """For each tied NPC or page, the players who should hold it, each with the World who tied it."""
    wanted = defaultdict[int, dict[int, int]](dict)
    for part in table.cast.parts if table.cast else ():
        if part.aspect and (brief := table.entities.get(Brief, part.aspect.brief)):
            for subject in tied_to(table, brief):
                wanted[subject.id][part.player] = brief.owner
    return wanted


def _among(table: Table, ids: set[int]) -> list[Tied]:
    return [*table.entities.among(Character, ids), *table.entities.among(LorePage, ids)]


def _lend(table: Table, subject: Tied, players: dict[int, int]) -> None:
    lent = subject.but(aspects=tuple(players))
    if isinstance(lent, Character):  # a World cannot pass on a secret that they may not read
        borrowers = [each for each in lent.stand_ins if each in lent.shared]
        confided = secret_readers(lent.but(aspects=()))
        stand_ins = [player for player, world in players.items() if confided.isdisjoint((player, world))]
        lent = lent.but(stand_ins=tuple(dict.fromkeys(borrowers + stand_ins)))
    if lent != subject:
        table.entities.put(lent)


def _become_default(table: Table, npc: Character) -> None:
    """Make an NPC the default of each Aspect who has just been handed it."""
    before = table.entities.before.get((Character, npc.id), npc)
    newcomers = set(npc.aspects) - set(before.aspects if isinstance(before, Character) else ())
    for player in table.entities.among(Player, newcomers):
        table.entities.put(player.using_now(npc))
