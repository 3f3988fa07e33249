"""A table that the bot cannot see plays on through a kill and the loss of the database."""

import re
import shlex
from dataclasses import replace

from tests.loopback import thread_id
from tests.process.host import ADA, AT_ONCE, BEN, CLEO, rows, until


async def test_a_private_thread_plays_through_a_kill_and_a_lost_database(host):
    ada, ben, cleo = (replace(each, in_thread=True) for each in (ADA, BEN, CLEO))
    zed = replace(ada, name="Zebedee", id=ada.id + 9)
    await host.start(before=AT_ONCE)
    await until(lambda: "Backed up to" in host.logged)
    await host.gather(ada, ben, cleo, zed)
    await host.slash(cleo, "character pregen", name="Wade Calloway")
    await host.slash(zed, "macro save", name="bow", dice="1d8")
    await host.slash(ada, "session start", world=ada, traveller=ben)
    await host.slash(cleo, "roll", dice="1d1+7654", visibility="blind")
    sealed = await until(lambda: host.posted_with("Read"))
    assert not any(re.search("7,?655", each) for each in host.public)
    assert re.search("7,?655", (await host.click(ada, sealed, "Read")).text)
    await host.slash(ada, "session end")
    await host.slash(ada, "rotation start")
    assert "You bid" in (await host.slash(cleo, "bid", amount=1)).text

    host.bot.kill()
    await host.bot.wait()
    [first_backup] = host.folder.glob("backups/*.db")
    first_backup.rename(first_backup.with_name("titas-2001-01-01.db"))  # so that the next start takes today's
    await host.start(before=AT_ONCE)
    assert rows(host.database, "SELECT amount FROM bid") == [(1,)]
    await until(lambda: host.logged.count("Backed up to") == 2)
    asked = await host.slash(zed, "privacy erase")
    assert "is erased" in (await host.click(zed, asked.original, "Erase it all")).text
    bank = host.bank(cleo)

    host.bot.kill()
    await host.bot.wait()
    for lost in host.folder.glob("titas.*"):
        lost.unlink()
    refused = await host.titas("run")
    assert refused.fails("missing or empty")
    _, *restore = shlex.split(re.search("`(titas restore .*?)`", refused.err)[1])
    assert "Start the bot" in (await host.titas(*restore)).out
    host.public.clear()
    await host.start()

    status = (await host.slash(cleo, "campaign status")).text
    assert "Cleo" in status
    assert "Zebedee" not in status
    assert not rows(host.database, "SELECT * FROM macro")
    assert "Wade Calloway" in (await host.slash(cleo, "sheet")).text
    for player, amount in ((cleo, 2), (ada, 0)):
        assert (await host.slash(player, "bid", amount=amount)).private
    await until(lambda: host.shown("paid 2"))
    assert host.shown("please bid again"), "what could not be posted at the start came with the first bid"
    assert host.bank(cleo) == bank - 2
    assert {each["channel_id"] for each in host.messages.values()} == {str(thread_id(0))}
    await until(lambda: not any(b"ebedee" in each.read_bytes() for each in host.folder.glob("titas.db*")))
