"""Play by post: fair deadlines, one reminder for each wait, and a way back for whoever is marked away."""

import re
from datetime import timedelta

import pytest
from discord.utils import utcnow
from simcord import Env

from bot.store import timers

HOUR = 3600
DAY = 24 * HOUR


@pytest.fixture
async def auction(table):
    """Ada and Cleo have bid, and Dev has not. Ben has nothing to bid with."""
    ada, ben, cleo, _ = await table.gather(4)
    await ada("session start", world=ada, traveller=ben)
    await ada("session end")
    await ada("rotation start")
    await ada("bid", amount=2)
    await cleo("bid", amount=1)
    return table.players


def hours_left(table):
    return round((int(re.search(r"<t:(\d+):R>", table.card)[1]) - table.env.now().timestamp()) / HOUR, 2)


def nudges(table):
    return [
        (each.content.splitlines()[0], table.pings(each)) for each in table.channel.history() if "⏰" in each.content
    ]


async def pass_unseen(table, seconds):
    """Stop the bot, let time pass, and start another."""
    await table.env.bot.deadlines.close()
    await table.env.advance_time(seconds)
    await table.restart()
    await table.env.advance_time(1)


async def test_time_down_does_not_count_and_the_deadline_has_one_reminder(table, auction):
    _, ben, _, dev = auction
    await table.env.advance_time(10 * HOUR)
    await pass_unseen(table, 25 * HOUR)
    assert hours_left(table) == 14
    await table.env.advance_time(7 * HOUR)
    assert nudges(table) == []
    await table.env.advance_time(HOUR)
    await pass_unseen(table, HOUR)
    assert nudges(table) == [("⏰ The deadline is near.", ["Dev"])]
    assert "is first" not in ben.sees()

    await table.env.advance_time(6 * HOUR)
    assert "Dev is marked away.\nAda is first and pays 2." in table.public[-1]
    told = table.channel.history()[-2]
    assert table.pings(told) == ["Dev"]
    assert (await ben.press("I’m back")).refuses("You are not marked away")
    assert "Dev is back" in await dev.press("I’m back")


@pytest.mark.parametrize("hours", [25, 24 * 3650, -24 * 3650])
async def test_sleep_or_a_wrong_clock_leaves_the_time_that_was_left(table, auction, monkeypatch, hours):
    """The clock jumps, with no pulse in between."""
    ada, dev, uptime = auction[0], auction[3], table.env.bot.deadlines.uptime
    uptime.has_pulse = True
    for module in ("bot", "deadlines", "uptime"):
        monkeypatch.setattr(f"bot.client.{module}.utcnow", lambda: utcnow() + timedelta(hours=hours))
    assert "You bid 3" in await ada("bid", amount=3)
    uptime.has_pulse = False
    await table.env.advance_time(1)
    assert hours_left(table) == hours + 24
    await table.env.advance_time(DAY - 2)
    assert "deadline passed" not in dev.sees()
    await table.env.advance_time(2)
    assert "Ada is first and pays 3" in dev.sees()


async def test_a_deadline_long_past_at_an_upgrade_starts_afresh(table, auction):
    await table.env.bot.deadlines.close()
    await table.env.advance_time(3 * DAY)
    await table.database.transact(lambda db: db.execute("DELETE FROM meta WHERE key = 'awake at'"))
    await table.database.transact(lambda db: db.execute("DELETE FROM reminder"))
    await table.restart()
    await table.env.advance_time(1)
    assert hours_left(table) == 24
    assert await table.database.transact(timers.passed, table.env.now().timestamp()) == []


async def test_a_turn_a_call_and_a_choice_are_each_nudged_once(table):
    ada, ben, cleo, dev = await table.seat()
    await ada("call", using="Grace")
    await ben.press("Roll")
    await ada("campaign player", change="away", player=dev)
    assert table.pinged == ["Dev"]
    await table.env.advance_time(3 * DAY)
    assert nudges(table) == [("⏰ This call has waited a day.", ["Cleo"])]
    await cleo.press("Roll")

    await ada("combat start")
    (up,) = table.pinged
    await table.env.advance_time(DAY)
    assert nudges(table)[1:] == [("⏰ This turn has waited a day.", [up])]
    await ada("combat next")
    await ada("undo")
    await ada.press("Undo")
    await table.restart()
    await table.env.advance_time(2 * DAY)
    assert len(nudges(table)) == 2

    table.script(1)
    await cleo("attack", target="Guard")
    await table.env.advance_time(3 * DAY)
    assert nudges(table)[2:] == [("⏰ This choice has waited a day.", ["Cleo"])]
    assert "Guard" in await cleo.press("Cosmetic")

    await ada("campaign settings", reminders=False)
    await ada("combat next")
    await table.env.advance_time(2 * DAY)
    assert "⏰" not in table.public[-1]


async def test_the_world_is_pinged_in_place_of_a_player_who_is_away(table):
    ada, _, cleo, dev = await table.seat()
    await ada("campaign settings", defender_rolls=True)
    await ada("combat start")
    await ada("campaign player", change="away", player=cleo)
    pinged = []
    for _ in range(3):
        await ada("combat next")
        pinged += table.pinged
    assert sorted(pinged) == ["Ada", "Ben", "Dev"]
    table.script(1)
    await dev("attack", target="Maud", wound="Minor")
    assert table.pinged == ["Ada"]


async def test_what_a_deadline_could_not_post_comes_with_the_next_press(table, auction):
    cleo = auction[2]
    table.shut_out()
    await Env.advance_time(table.env, DAY)
    assert "is first" not in cleo.sees()
    assert (await cleo.press("Bid")).refuses("earlier step")
    assert "you are marked away" in table.public[-3]
    assert "Ada is first and pays 2" in table.public[-2]
    assert "Waiting for" in table.public[-1]
    assert table.public[-1] == table.card
