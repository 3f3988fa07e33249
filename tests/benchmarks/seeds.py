"""The databases that the benchmark starts from, made by the bot's own actions and store."""

import random
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice, product

from bot.actions.campaign import campaigns, players
from bot.actions.characters import creation, lifecycle
from bot.actions.combat import tracker
from bot.actions.rotation import ending, sessions, spotlight
from bot.engine.perform import perform
from bot.engine.randomness import SystemDice
from bot.engine.state import Beat, Character, Combat, Happening, LorePage, Secrecy
from bot.engine.table import Seat
from bot.store import campaigns as stored_campaigns
from bot.store import journal
from bot.store.database import connect
from bot.store.entities import Entities, new_id
from rules.games import GAMES
from rules.sheet import Kind
from tests.benchmarks.steps import PLAYERS, ada, ben, cleo, dev
from tests.builds import GUARD, MAUD, SEER
from tests.loopback import channel_id, guild_id

CHARACTERS, COMBATANTS, SESSIONS, JOURNAL_ROWS = 500, 50, 200, 100_000  # of a large campaign
MOST_OWNED = 1000  # characters, by one player
PAGES, FEW_PAGES = 5000, 12  # of a large campaign, and of a new one
CAMPAIGN = 1  # the first in an empty database

# The story of one game session, besides what starting and ending it write.
BEATS = [Beat.SCENE, Beat.MET, Beat.SPEECH, Beat.SPEECH, Beat.LEARNED, Beat.SPEECH, Beat.GAINED, Beat.NOTE] * 4
_RARE = ["".join(each) for each in product("bdfghklmnprstvwz", "aeiou", "lmnrst", ["a", "en", "ik", "oth", "ul"])]
_WORDS = ["the", "of", "a", "road", "old", "door"] * 300 + _RARE


def _pregen(ruleset, name):
    return GAMES[ruleset].builds.pregens()[name].build


BUILDS = {
    "TITAS": {"Maud": MAUD, "Seer": SEER, "Guard": GUARD, "Thief": _pregen("TITAS", "Mind Thief")},
    "Target 20": {
        name: _pregen("Target 20", pregen)
        for name, pregen in {"Maud": "Marshal Iyer", "Seer": "Pell Okonkwo", "Guard": "Guard", "Thief": "Guard"}.items()
    },
}
_DICE = SystemDice()


@contextmanager
def _transaction(path):
    with closing(connect(path)) as db, db:
        db.execute("BEGIN")
        yield db


def _act(db, player, action, *arguments):
    seat = Seat(player.user().id, player.name, guild_id(0), channel_id(0), time.time())
    return perform(db, seat, _DICE, lambda table: action(table, *arguments))


def one_campaign(path, ruleset, large, seats=4):
    builds, titas = BUILDS[ruleset], ruleset == "TITAS"
    roles = (ada.user().id, ben.user().id if titas else None)
    with _transaction(path) as db:
        _act(db, ada, campaigns.create, "Voyage", ruleset)
        if not titas:
            _act(db, ada, campaigns.settings, {"rotation": True})
        for player in PLAYERS[1:seats]:
            _act(db, player, players.join)
        for player in PLAYERS[:3]:
            _act(db, ada, spotlight.correct, player.user().id, 10, "to bid with")
        _act(db, ben, creation.create, "Seer", Kind.TRAVELLER if titas else Kind.COMPANION, builds["Seer"])
        _act(db, cleo, creation.create, "Maud", Kind.COMPANION, builds["Maud"])
        _act(db, dev, creation.create, "Rook", Kind.COMPANION, builds["Maud"])
        for name, build in {"Spy": "Guard", "Thief": "Thief", "Guard": "Guard"}.items():
            _act(db, ada, creation.create, name, Kind.NPC, builds[build])
        _act(db, ada, lifecycle.reveal, "Thief", Secrecy.NAMED)
        _act(db, ada, lifecycle.reveal, "Guard", Secrecy.OPEN)
        for player in PLAYERS[4:seats]:
            _act(db, player, creation.create, f"Hero {player.number}", Kind.COMPANION, builds["Maud"])
        if large:
            _history(db, roles)
        _lore(db, PAGES if large else FEW_PAGES)
        _act(db, ada, sessions.start, *roles)
        _story(db, SESSIONS + 1 if large else 1)
        _act(db, ada, tracker.start)
        _act(db, ada, tracker.add, "Guard")
        _act(db, ada, tracker.add, "Thief")
        if large:
            fighting = len(Entities(db, CAMPAIGN).get(Combat, channel_id(0)).order)
            _act(db, ada, tracker.add, "Guard", COMBATANTS - fighting)
            _extras(db, PLAYERS[:seats])


def _extras(db, owners):
    """NPCs of every secrecy and owner, with names from all over the alphabet."""
    entities = Entities(db, CAMPAIGN)
    present = entities.all(Character)
    guard = next(each for each in present if each.name == "Guard")
    names = map(
        "".join, product(["ara", "eld", "ion", "oth", "ull"], ["an", "ek", "is", "or", "us"], "bdfghklmnprstvwz")
    )
    names = (f"{name[-1]}{name[:-1]} {surname}".title() for name in names for surname in ("ash", "vale"))
    extras = zip(names, cycle(owners), cycle(Secrecy))
    for name, player, secrecy in islice(extras, CHARACTERS - len(present)):
        entities.save(guard.but(id=new_id(), name=name, owner=player.user().id, secrecy=secrecy))


def _lore(db, count):
    """Pages of 160 words, a few common and most rare. Half are revealed. Ben holds none."""
    entities, chance = Entities(db, CAMPAIGN), random.Random(1)
    for number in range(count - 1):
        text, secret, name = (" ".join(chance.choices(_WORDS, k=length)) for length in (100, 60, 3))
        owner, shown_to = (ada, cleo, dev)[number % 3].user().id, None if number % 2 or count == FEW_PAGES else ()
        entities.save(
            LorePage(id=new_id(), name=name.title(), owner=owner, shown_to=shown_to, text=text, secret=secret)
        )
    text, secret = "A round door, by the road.", "The brass is alive. [[Spy]] knows."
    entities.save(LorePage(id=new_id(), name="The Vault", owner=ada.user().id, text=text, secret=secret))


def _story(db, session):
    """Sentences of a dozen words, each about someone. One in ten is Ada's secret."""
    entities, chance = Entities(db, CAMPAIGN), random.Random(session)
    cast = cycle(each for each in entities.all(Character) if not each.unseen)
    for number, (beat, who) in enumerate(zip(BEATS, cast, strict=False)):
        words = " ".join(chance.choices(_WORDS, k=12))
        text = f"The scene: {words[:30]}." if beat is Beat.SCENE else f"{who} {words}."
        readers, author = (ada.user().id,) if number % 10 == 9 else None, who.owner if beat.is_own_words else 0
        entities.save(Happening(id=new_id(), session=session, beat=beat, text=text, readers=readers, author=author))


def _history(db, roles):
    """Past game sessions, each with its pay, its story and its share of the journal. One row in ten is secret."""
    cast = cycle(Entities(db, CAMPAIGN).all(Character))
    for session in range(1, SESSIONS + 1):
        _act(db, ada, sessions.start, *roles)
        _story(db, session)
        for row, who in enumerate(islice(cast, JOURNAL_ROWS // SESSIONS)):
            readers = [who.owner] if who.unseen or row % 10 == 0 else None
            line = journal.Line(f"{who} succeeds at Smarts. (Rolled {row % 20 + 1} in D20)", readers)
            journal.write(db, CAMPAIGN, new_id(), journal.Entry(time.time(), who.owner, session, [line]), [who.id])
        _act(db, ada, ending.end)


def hoard(path):
    """Give Dev as many characters as a player may have."""
    with _transaction(path) as db:
        entities = Entities(db, CAMPAIGN)
        owned = entities.owned_by(Character, dev.user().id)
        for number in range(len(owned), MOST_OWNED):
            entities.save(owned[0].but(id=new_id(), name=f"Rook {number}"))


def casualties(path):
    """Make every combatant of a Target 20 campaign a casualty who can neither save nor die for weeks."""
    with _transaction(path) as db:
        _act(db, ada, creation.create, "Hulk", Kind.NPC, "Hit Dice 100d100, Instadeath -20")
        entities = Entities(db, CAMPAIGN)
        dying = entities.all(Character)[-1].sheet.but(hp=0)
        for each in entities.among(Character, [it.id for it in entities.get(Combat, channel_id(0)).order]):
            entities.save(each.but(sheet=dying.but(kind=each.sheet.kind)))
        assert len(entities.in_state(Character, "dying")) == COMBATANTS


def many_campaigns(path, servers):
    """A new campaign for each server. Each entity and each sheet differs, so that no two share a place in a cache.

    The copies have no lore or story, which mixed play never reads. Their builds are the same, as ready-made ones are.
    """
    one_campaign(path, "TITAS", large=False)
    with _transaction(path) as db:
        for server in range(1, servers):
            db.execute(
                "INSERT INTO entity SELECT :copy, kind, iif(id = :first, :channel, id), name, key, owner, readers,"
                " state, due, replace(json_replace(data, '$.revision', :revision, '$.sheet.organs_spent', :copy),"
                " :first, :channel)"
                " FROM entity WHERE campaign = :campaign AND kind NOT IN ('page', 'happening')",
                {"campaign": CAMPAIGN, "copy": stored_campaigns.create(db, guild_id(server)), "revision": new_id()}
                | {"first": channel_id(0), "channel": channel_id(server)},
            )
