"""Buttons that the first release posted still do what they did, on the database that it left.

A line of `fixtures/played-1.tsv` is who pressed, the control's id, a menu's choice, and how the answer began then.
"""

import shutil
from contextlib import closing

from bot.client import components
from bot.engine.perform import perform
from bot.engine.state import Player
from bot.engine.table import Seat
from bot.present import replies
from bot.present.messages import Form
from bot.store.database import connect
from bot.store.entities import Entities
from rules.core import Refusal
from tests.campaigns import FIXTURES
from tests.dice import Scripted

PLAYED_AT = 1_767_225_600


def answer(db, name, control, choice):
    """The words of the reply and of the cards that change, without their marks."""
    [(server, channel)] = db.execute("SELECT server, channel.id FROM campaign JOIN channel ON campaign = campaign.id")
    user = next(each.id for each in Entities(db, 1).all(Player) if each.name == name)
    data = {"custom_id": control, "values": choice.split(",") if choice else []}
    seat = Seat(user, name, server, channel, PLAYED_AT, campaign=components.campaign_of(data))
    try:
        done = perform(db, seat, Scripted(seed=5), components.pressed(data).act)
    except Refusal as why:
        return str(why)
    reply = replies.reply_to(done)
    if isinstance(reply, Form):
        return reply.title
    messages = [reply.message, *(replies.card(each.view, done.news) for each in done.cards if each.view)]
    words = " ".join(f"{each.text} {each.embed.to_dict() if each.embed else ''}" for each in messages if each)
    return words.replace("*", "").replace("\\", "")


def test_each_is_answered_as_it_was(tmp_path):
    presses = (FIXTURES / "played-1.tsv").read_text("utf-8").splitlines()
    assert presses
    with closing(connect(shutil.copy(FIXTURES / "played-1.sqlite", tmp_path))) as db:
        for *press, began in (line.split("\t") for line in presses):
            db.execute("BEGIN")
            assert began in answer(db, *press), press
            db.execute("ROLLBACK")
