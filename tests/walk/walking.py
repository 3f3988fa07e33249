"""Setting a table up for a walk, and judging each step of it."""

import logging
import os
from contextlib import contextmanager
from copy import copy

from bot.actions.campaign import undo
from bot.engine.perform import perform
from bot.engine.state import KINDS, Loans
from bot.engine.table import Seat, Table
from bot.store import campaigns as stored
from rules.core import Refusal
from tests import builds
from tests.walk import limits, soundness

# For a longer walk: WALK_SEEDS=0-50 WALK_STEPS=400 pytest tests/walk
_FIRST, _, _LAST = os.environ.get("WALK_SEEDS", "0").partition("-")
SEEDS = range(int(_FIRST), int(_LAST or _FIRST) + 1)
EXPORTS_EACH_UNDO = "WALK_STEPS" in os.environ  # which takes too long for every run
RULESETS = ("TITAS", "Target 20")


def steps(usual):
    return range(int(os.environ.get("WALK_STEPS", usual)))


async def laid(first, ruleset):
    """A server of its own, with four players and a thread, in game session 2. Ada organises, and is The World."""
    table = copy(first)
    table.guild = table.new_server()
    table.channel = table.guild.create_text_channel("table")
    table.players = [table.new_player(name) for name in ("Ada", "Ben", "Cleo", "Dev")]
    table.channels, table.forms = [table.channel, table.new_thread(table.channel)], {}
    ada, ben, cleo, dev = await table.gather(4, ruleset)
    titas = ruleset == "TITAS"
    if not titas:
        await ada("campaign settings", rotation=True)
    sheets = {ben: ("Seer", builds.SEER), cleo: ("Maud", builds.MAUD), dev: ("Skrit", builds.SKRIT)}
    for player, (name, build) in sheets.items():
        kind = "Traveller" if titas and player is ben else "Companion"
        await player("character create", name=name, kind=kind, build=build if titas else "Level 2")
    await ada("character create", name="Guard", kind="NPC", build=builds.GUARD if titas else "Level 2")
    roles = {"traveller": ben} if titas else {}
    await ada("session start", world=ada, **roles)
    await ada("session end")
    await ada("session start", world=ada, **roles)
    await ada("character reveal", character="Guard")
    return table


@contextmanager
def judged(table, caplog, story):
    """Fail, with the moves so far, on an internal error, no answer, or a request that Discord would refuse."""
    sent = len(table.env.http_requests)
    try:
        yield
        errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
        assert not errors, logging.Formatter().format(errors[0])
        bodies = [each.json for each in table.env.http_requests[sent:] if isinstance(each.json, dict)]
        assert not [why for body in bodies for why in limits.refusals(body)], bodies
    except Exception as error:
        error.add_note("\n".join(["The latest moves:", *story[-int(os.environ.get("WALK_REPORT", 12)) :]]))
        raise


async def require_sound(table, thoroughly):
    """`thoroughly` adds an export and import, and the state after each undo that any player is offered."""
    players = [(each.id, each.name) for each in table.players]

    def examine(db):
        for campaign in stored.of_server(db, table.guild.id):
            seats = [
                Seat(*player, table.guild.id, table.channel.id, 0, manager=True, campaign=campaign)
                for player in players
            ]
            _require_sound(db, seats[0], table.dice, thoroughly, "")
            tried = set()
            for seat in seats if thoroughly else ():
                _try_each_undo(db, seat._replace(manager=False), seats, table.dice, tried)

    await table.database.transact(examine)


def _require_sound(db, seat, dice, exported, after):
    faults = list(soundness.faults(Table(db, seat, dice)))
    assert not faults, f"{faults} {after}"
    if exported:
        soundness.round_trip(Table(db, seat, dice))


def _try_each_undo(db, seat, seats, dice, tried):
    """Each is approved if it has to be and judged. Put back, it must leave the campaign as it was."""
    before = _entities(db, seat, dice)
    first = _attempt(db, seat, dice, undo.preview)
    numbers = [*([first.offer.number] if first.offer else []), *(number for number, _ in first.others)] if first else []
    for number in (each for each in numbers if each not in tried):
        db.execute("SAVEPOINT undone")
        offer = _attempt(db, seat, dice, undo.PreviewUndo(number).act).offer
        results = [asked := _attempt(db, seat, dice, undo.ConfirmUndo(number, offer.through).act)]
        if isinstance(asked, undo.Approval):
            results = [_attempt(db, each._replace(manager=False), dice, asked.press.act) for each in seats]
        if any(isinstance(each, undo.Undone) for each in results):
            tried.add(number)
            _require_sound(db, seats[0], dice, EXPORTS_EACH_UNDO, f"after {seat.name} undid {offer}")
            the_undo = db.execute("SELECT max(number) FROM undo WHERE campaign = ?", (seat.campaign,)).fetchone()[0]
            assert _attempt(db, seat, dice, undo.PutBack(the_undo).act), f"{seat.name} cannot put back {offer}"
            assert not (lost := before ^ _entities(db, seat, dice)), f"{lost} after {seat.name} put back {offer}"
        db.execute("ROLLBACK TO undone")


def _entities(db, seat, dice):
    """All that a campaign holds. An undo starts a deadline afresh, and can lend an Aspect's NPC as a new default."""
    found = (each for kind in KINDS.values() for each in Table(db, seat, dice).entities.all(kind))
    return {each.model_dump_json(exclude={"revision", "due", "using"}) for each in found if not isinstance(each, Loans)}


def _attempt(db, seat, dice, action):
    db.execute("SAVEPOINT attempt")
    try:
        result = perform(db, seat, dice, action).result
    except Refusal:
        db.execute("ROLLBACK TO attempt")
        result = None
    db.execute("RELEASE attempt")
    return result
