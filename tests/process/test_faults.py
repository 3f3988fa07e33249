"""The disk and Discord go wrong. Each time the answer is honest, and the bot recovers by itself."""

import asyncio
import re
import resource
import sqlite3
import time
from contextlib import closing

import pytest

from bot.host import health
from tests.process.host import ADA, BEN, CLEO, until

SKEWED_CLOCK = """
import datetime, pathlib, discord, bot.host.health
bot.host.health.BEAT_SECONDS = 0.05
now = discord.utils.utcnow
discord.utils.utcnow = lambda: now() + datetime.timedelta(seconds=int(pathlib.Path("skew").read_text()))
"""
SLOW_DISK = """
import pathlib, sqlite3, time
def stall(statement, flag=pathlib.Path("slow")):
    if statement == "COMMIT" and flag.exists():
        flag.unlink()
        time.sleep(2)  # longer than the responder's patience
        while not pathlib.Path("fast").exists():
            time.sleep(0.01)
def connect(*args, connect=sqlite3.connect, **options):
    db = connect(*args, **options)
    db.set_trace_callback(stall)
    return db
sqlite3.connect = connect
"""


def is_owned_up_to(reply, host):
    assert reply.private
    assert "Nothing was changed" in reply.text
    return re.search(r"reference (\w+)", reply.text)[1] in host.logged


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk(host):
    await host.start(TITAS_BACKUP_DAYS="0")
    await host.gather()
    written = host.folder.joinpath("titas.db-wal").stat().st_size
    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (written + 5000, resource.RLIM_INFINITY))
    assert is_owned_up_to(await host.credit(BEN, 100), host)
    assert "**7**" in (await host.slash(ADA, "roll", dice="7d1")).text
    assert "Ben" in (await host.slash(ADA, "spotlight")).text

    resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "to 3" in (await host.credit(BEN, 3)).text
    assert host.bank(BEN) == 3


async def test_a_locked_database_keeps_nobody_waiting_for_the_others(host):
    await host.start(before="import bot.store.database; bot.store.database.LOCK_SECONDS = 1\n")
    await host.gather()
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.gather(*(host.credit(BEN, 100) for _ in range(20)))  # one by one, they would time out
        assert "**7**" in (await host.slash(CLEO, "roll", dice="7d1")).text
        for reply in await waiting:
            assert "locked" in reply.text
            assert is_owned_up_to(reply, host)
    assert "to 3" in (await host.credit(BEN, 3)).text


async def test_slow_storage_and_a_stop_in_the_middle_of_it(host):
    await host.start(before=SLOW_DISK)
    await host.gather()
    await host.slash(ADA, "spotlight")
    flag = host.folder / "slow"
    flag.touch()
    slow = asyncio.create_task(host.credit(BEN, 5))
    await until(lambda: not flag.exists())
    assert "**7**" in (await host.slash(CLEO, "roll", dice="7d1")).text
    assert not slow.done()

    stopped = asyncio.create_task(host.stop())
    await until(lambda: "Stopping" in host.logged)
    late = await host.credit(CLEO, 9)
    assert late.private
    assert "nothing was changed" in late.text
    (host.folder / "fast").touch()
    await stopped
    assert (await slow).requests == 2  # deferred, then filled in
    assert host.shown("by +5, to 5")
    assert (host.bank(BEN), host.bank(CLEO)) == (5, 0)


async def test_discord_refuses_or_says_nothing(host):
    await host.start(before="import bot.client.messenger; bot.client.messenger.DELIVERY_SECONDS = 2\n")
    await host.gather()
    for status, bank in ((429, 1), (500, 2)):
        host.faults.append(("callback", status))
        assert f"to {bank}" in (await host.credit(BEN, 1)).text
        assert not host.faults

    host.faults.append(("callback", None))
    unanswered = asyncio.create_task(host.credit(BEN, 1))
    await until(lambda: not host.faults)
    assert "**7**" in (await host.slash(CLEO, "roll", dice="7d1")).text
    await until(lambda: host.shown("by +1, to 3"))  # the interaction is lost, so the channel is told
    unanswered.cancel()
    assert host.bank(BEN) == 3


async def test_sleep_a_kill_and_a_wrong_clock_cost_a_deadline_no_time(host):
    skew = host.folder / "skew"
    skew.write_text("0")

    def hours_left():
        due = int(re.findall(r"<t:(\d+):R>", "\n".join(host.public))[-1])
        return (due - time.time() - int(skew.read_text())) / 3600

    await host.start(before=SKEWED_CLOCK)
    await host.open_auction()
    (host.folder / "next").write_text(str(25 * 3600))
    (host.folder / "next").replace(skew)
    await until(lambda: 23.9 < hours_left() < 24.1)  # nobody has touched the bot

    host.bot.kill()
    await host.bot.wait()
    skew.write_text(str(10 * 365 * 24 * 3600))
    await host.start(before=SKEWED_CLOCK)
    await until(lambda: 23.9 < hours_left() < 24.1)
    assert "You bid **5**" in (await host.slash(BEN, "bid", amount=5)).text
    assert not host.shown("deadline passed")


async def test_a_dropped_gateway_is_unhealthy_until_it_is_back(host):
    await host.start()
    await host.gather()
    await until(lambda: health.is_connected(host.database))
    assert (await host.titas("health")).code == 0

    host.gateway_open.clear()
    await host.drop_gateway(4000)
    await until(lambda: not health.is_connected(host.database))
    assert (await host.titas("health")).fails("not connected")

    host.gateway_open.set()
    await until(lambda: health.is_connected(host.database))
    assert host.resumes == 1
    assert "to 3" in (await host.credit(BEN, 3)).text
    await host.stop()
    assert not health.is_connected(host.database)


async def test_a_database_that_is_deleted_during_play_is_saved(host):
    await host.start(before="import bot.host.upkeep; bot.host.upkeep.WATCH_SECONDS = 0.05\n")
    await host.slash(ADA, "campaign create", name="Voyage")
    await host.slash(ADA, "journal", note="Not yet in any backup")
    for path in host.folder.glob("titas.db*"):
        path.unlink()
    assert await host.bot.wait() == 1
    await host.titas("restore", re.search(r"`titas restore (.+?)`", host.logged)[1])
    await host.start()
    assert "Not yet in any backup" in (await host.slash(ADA, "journal")).text
