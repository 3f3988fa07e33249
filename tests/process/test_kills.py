"""SIGKILL at random moments of mixed play. KILLS=200 in the environment makes it the long run."""

import asyncio
import itertools
import json
import os
import random
import re
from collections import Counter
from dataclasses import replace

from tests.builds import GUARD
from tests.process.host import ADA, AT_ONCE, BEN, CLEO, Host, rows, until

KILLS = int(os.environ.get("KILLS", "3"))
SERVERS = 3


class Play:
    """Keeps what the players saw confirmed."""

    def __init__(self, host, chance):
        self.host, self.chance, self.serial = host, chance, itertools.count()
        self.journalled, self.rolls, self.macros = set(), set(), {}

    async def act(self, player, command, confirmation, /, **options):
        reply = await self.host.slash(player, command, **options)
        assert "Something went wrong" not in reply.text, self.host.logged
        if re.search(confirmation, reply.text):
            self.journalled.add(int(reply.payload["id"]))
        return reply

    async def rotate(self, players):
        ada = players[0]
        while True:
            await self.act(ada, "rotation start", "opens the auction")
            for player in players * 2:
                await self.act(player, "bid", "You bid", amount=self.chance.randrange(4))
            for role, player in itertools.product(("World", "Traveller", "Companion"), players):
                await self.act(player, "role", "will be", role=role)
                await self.act(player, "aspect advertise", "advertises")
            await self.act(ada, "session start", "My sheet")
            await self.act(ada, "session end", "is over")

    async def correct(self, players):
        while True:
            player, reason = self.chance.choice(players), f"bonus {next(self.serial)}"
            await self.act(players[0], "campaign bank", "corrects", player=player, change=2, reason=reason)

    async def create(self, players):
        while True:
            name = f"Guard {next(self.serial)}"
            await self.act(
                self.chance.choice(players), "character create", "is saved", name=name, kind="NPC", build=GUARD
            )
            await asyncio.sleep(0.3)

    async def roll(self, players):
        player = players[1]
        while True:
            await self.host.slash(player, "roll", dice="4d6kh3")
            self.rolls.add(
                int((await self.host.slash(player, "roll", dice="1d20", visibility="private")).payload["id"])
            )
            number = next(self.serial)
            assert "Saved" in (await self.host.slash(player, "macro save", name="bow", dice=f"1d8+{number}")).text
            self.macros[player.id] = number

    def nothing_is_lost(self):
        database = self.host.database
        assert self.journalled | self.rolls <= {each for (each,) in rows(database, "SELECT interaction FROM journal")}
        saved = {user: int(dice.split("+")[1]) for user, dice in rows(database, "SELECT user, dice FROM macro")}
        assert all(saved[user] >= number for user, number in self.macros.items())


def nothing_is_half_done(database):
    assert rows(database, "PRAGMA integrity_check") == [("ok",)]
    assert not rows(database, "PRAGMA foreign_key_check")
    ledger, players, characters = (
        [json.loads(data) for (data,) in rows(database, "SELECT data FROM entity WHERE kind = ?", kind)]
        for kind in ("ledger", "player", "character")
    )
    for player in players:
        assert player["bank"] == sum(row["amount"] for row in ledger if row["player"] == player["id"])
    journal = "\n".join(lines for (lines,) in rows(database, "SELECT lines FROM journal"))
    reasons = "\n".join(row["reason"] for row in ledger)
    assert Counter(re.findall(r"bonus \d+", journal)) == Counter(re.findall(r"bonus \d+", reasons))
    assert set(re.findall(r"Guard \d+", journal)) == {each["name"] for each in characters}
    prices = Counter(-row["amount"] for row in ledger if " pick " in row["reason"])
    assert Counter(map(int, re.findall(r"and pays ([1-9]\d*)", journal))) == prices
    return prices.total()


async def test_kills_lose_nothing_confirmed_and_leave_nothing_half_done(tmp_path):
    tables = [[replace(each, server=n, id=each.id + 10 * n) for each in (ADA, BEN, CLEO)] for n in range(SERVERS)]
    chance = random.Random(1)
    settings = {"TITAS_RATE_LIMIT": "1000000", "before": AT_ONCE}
    async with Host(tmp_path, servers=SERVERS, quiet=0) as host:
        play = Play(host, chance)
        await host.start(**settings)
        for players in tables:
            await host.gather(*players)
        for kill in range(1, KILLS + 1):
            jobs = (play.rotate, play.correct, play.create, play.roll)
            tasks = [asyncio.create_task(job(players)) for players in tables for job in jobs]
            await until(lambda: play.journalled)
            ended, _ = await asyncio.wait(tasks, timeout=chance.uniform(0.05, 1))
            host.bot.kill()
            await host.bot.wait()
            for task in tasks:
                task.cancel()
            assert not [task.result() for task in ended]
            await asyncio.gather(*tasks, return_exceptions=True)

            for backup in tmp_path.glob("backups/*.db"):  # so that the next kill can land in another
                assert rows(backup, "PRAGMA quick_check") == [("ok",)]
                backup.unlink()
            await host.start(**settings)  # the bot, and not this test, is the first to open what the kill left
            play.nothing_is_lost()
            if kill % 20 == 0 or kill == KILLS:  # damage of this kind would stay
                paid = nothing_is_half_done(host.database)
        await host.stop()
    assert play.journalled
    assert "ERROR" not in host.logged
    print(f"{KILLS} kills, {len(play.journalled | play.rolls)} confirmed actions, {paid} prices paid")
