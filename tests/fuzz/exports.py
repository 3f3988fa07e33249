"""Any file is either refused, or becomes a campaign that can be looked at, played and exported again.

Random bytes are seldom JSON, so an input that starts with a zero is a change to a real export instead: its next bytes
choose the export, a value in it, and what to put there.
"""

import json
from contextlib import closing, suppress
from functools import cache

from bot.actions.campaign import campaigns, players
from bot.actions.characters import roster, sheets
from bot.actions.checks import checks
from bot.actions.combat import attacks
from bot.actions.data import exporting, importing
from bot.actions.lore import pages
from bot.actions.rotation import spotlight
from bot.actions.story import clock, journals
from bot.client import components
from bot.engine.perform import perform
from bot.engine.state import Character, LorePage
from bot.engine.table import Seat
from bot.present import replies
from bot.present.story.journals import download
from bot.store import campaigns as stored
from bot.store import transfer
from bot.store.database import connect
from bot.store.entities import Entities
from rules.core import Refusal
from rules.play import Aim, Ask
from tests.campaigns import FIXTURES
from tests.dice import Scripted

AWKWARD = [None, True, -1, 0, 7, 10**5, 10**9 - 1, 10**12, 2**63, 0.5, "", " ", "1", "*" * 40, "|", "NPC", [], {}, [""]]


def seeds():
    changes = [bytes([0, game, place // 256, place % 256, 2]) + b"1" for game in (0, 1) for place in range(0, 400, 3)]
    return [*_exports(), *changes]


def attempt(data):
    """Returns whether the file was accepted."""
    try:
        checked = importing.read(_changed(data) if data[:1] == b"\0" and len(data) > 4 else data)
    except Refusal:
        return False
    with closing(connect(":memory:")) as db:
        _play(db, checked)
    return True


@cache
def _exports():
    return [path.read_bytes() for path in sorted(FIXTURES.glob("export-*.json"))]


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def _changed(data):
    document = json.loads(_exports()[data[1] % len(_exports())])
    del document["journal"][3:]
    places = list(_places(document))
    node, key = places[int.from_bytes(data[2:4]) % len(places)]
    how, text, number = data[4] % 7, data[5:].decode(errors="ignore"), int.from_bytes(data[5:13], signed=True)
    if how == 0:
        del node[key]
    elif how == 1:
        node[key] = node[key] * 2 if isinstance(node[key], list) else number
    elif how == 2:
        node[key] = f"{node[key]}{text}"
    elif how == 3:
        other, its_key = places[number % len(places)]
        node[key] = json.loads(json.dumps(other[its_key]))
    elif how == 4:
        node[key] = AWKWARD[number % len(AWKWARD)]
    else:
        node[key] = text
        with suppress(ValueError, RecursionError):
            node[key] = json.loads(text)
    return json.dumps(document).encode()


def _play(db, checked):
    def act(user, action, *args):
        seat = Seat(user, "Player", 1, 1, 0, manager=True)
        db.execute("SAVEPOINT action")
        try:
            done = perform(db, seat, Scripted(seed=1), lambda table: action(table, *args))
        except Refusal:
            db.execute("ROLLBACK TO action")
            return None
        _within_limits(replies.reply_to(done).message)
        return done.result

    number = stored.create(db, stored.NOWHERE)
    for piece in checked.pieces:
        transfer.add(db, number, piece)
    assert act(1, importing.finish, number, checked.campaign, "")
    characters = Entities(db, number).all(Character)
    for each in characters:
        act(each.owner, players.join)
        act(each.owner, sheets.sheet, each.id)
        act(each.owner, sheets.explain, each.id)
        act(each.owner, spotlight.banks, 0, each.owner)
        act(each.owner, checks.check, Ask(using="Grace"), each.id)
        act(each.owner, attacks.attack, characters[0].id, Aim(), each.id)
    for page in Entities(db, number).all(LorePage):
        act(page.owner, pages.show, page.id)
    for action in (pages.contents, campaigns.status, roster.roster, journals.read):
        act(1, action)
    act(1, download, 0)
    act(1, clock.pass_time, 90)
    importing.read(act(1, exporting.export).content)


def _within_limits(message):
    assert len(message.text) <= 2000
    if embed := message.embed:
        assert len(embed) <= 6000
        assert len(embed.description or "") <= 4096
        assert all(1 <= len(field.value) <= 1024 for field in embed.fields)
    ids = [components.id_of(control, 10**6) for control in message.controls]
    assert len(set(ids)) == len(ids) <= 25
    assert all(len(each) <= 100 for each in ids)
