"""Starting and stopping `titas run` and `titas demo`."""

import asyncio
import signal

import pytest

from tests.process.host import ADA, until

GUILDS_INTENT = 1
ANOTHER_DESCRIPTION = "import cogs.dice; cogs.dice.Rolls.roll.description = 'Throw dice.'\n"
NO_BACKOFF = "discord.backoff.ExponentialBackoff.delay = lambda _: 0\n"


async def test_one_bot_with_the_guilds_intent_syncs_only_what_has_changed(host):
    await host.start()
    assert host.logins[0]["intents"] == GUILDS_INTENT
    assert (await host.titas("run")).fails("Another bot is running")
    assert "**7**" in (await host.slash(ADA, "roll", dice="7d1")).text
    assert not host.database.stat().st_mode & 0o077
    await host.stop()

    await host.start()
    await host.stop()
    assert host.syncs == 1

    await host.start(before=ANOTHER_DESCRIPTION)
    assert host.syncs == 2
    await host.drop_gateway(4004)
    assert await host.bot.wait() == 1
    assert host.logged.endswith("copy a new one from the Developer Portal into DISCORD_TOKEN.\n")
    assert "Traceback" not in host.logged


async def test_a_gateway_that_fails_while_resuming_is_reconnected(host):
    await host.start(before=NO_BACKOFF)
    await host.gather()
    host.gateway_faults = [503, None]
    host.faults.append(("users/@me", 503))  # and so does the first new login
    await host.drop_gateway(4000)
    await until(lambda: len(host.logins) == 2 or host.bot.returncode)
    assert not host.gateway_faults + host.faults
    assert "Ben" in (await host.slash(ADA, "spotlight")).text
    await host.stop()
    assert "Traceback" not in host.logged


async def test_refused_commands_are_not_blamed_on_user_install(host):
    host.faults += [("/commands", 400)] * 2
    ran = await host.titas("run")
    assert ran.fails("refused the bot's commands (code 50035: a fault)")
    assert "User Install" not in ran.err


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no token"),
        ({"DISCORD_TOKEN": "another"}, "Discord rejected the token"),
        ({"TITAS_DATABASE": "no/such/folder/titas.db"}, "Cannot write the database"),
    ],
)
async def test_a_bad_start_is_one_sentence(host, settings, words):
    assert (await host.titas("run", **settings)).fails(words)


async def test_ctrl_c_ends_the_demo_and_leaves_nothing(host):
    scratch = host.folder / "scratch"
    scratch.mkdir()
    await host.start_demo(TMPDIR=str(scratch))
    host.bot.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(host.bot.wait(), 30) == 0
    assert "http://127.0.0.1:" in host.logged
    assert "Traceback" not in host.logged
    assert not list(scratch.iterdir())
