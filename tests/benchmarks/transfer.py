"""Other people's rolls during a large import, export and erasure. Run `python -m tests.benchmarks.transfer`."""

import asyncio
import itertools
import json
import statistics
import tempfile
import time
from pathlib import Path

from bot.actions import archive
from tests.campaigns import FIXTURES
from tests.loopback import Discord, User

PLAYERS = [User(f"Player{number}x", 800_000_000_000_000_000 + number) for number in range(25)]
MOST_MS = 50


def large_export():
    """25 players, 500 characters and 100,000 journal entries."""
    file = json.loads((FIXTURES / "export-1-titas.json").read_bytes())
    del file["journal"]
    maud = file["characters"][1]
    file["players"] = [{"id": str(each.id), "name": each.name} for each in PLAYERS]
    file["characters"] = [
        maud | {"id": str(n + 1), "name": f"Maud {n}", "owner": str(PLAYERS[n % 25].id)} for n in range(500)
    ]
    journal = [
        {"at": 1_800_000_000 + n, "by": str(each.id), "lines": [f"\x02p{each.id}:{each.name}\x03 rolls 1d20 → {n}"]}
        if n % 2
        else {"at": 1_800_000_000 + n, "lines": [f"\x02c{n % 500 + 1}:Maud {n % 500}\x03 succeeds at Grace."]}
        for n, each in zip(range(100_000), itertools.cycle(PLAYERS))
    ]
    return archive.pack("large", file, journal)[:2]


async def beside(discord, label, work):
    """Public rolls need no storage, and private ones wait their turn at it."""
    task, began = asyncio.create_task(work), time.perf_counter()
    times = {"public": [], "private": []}
    while not task.done():
        for visibility, seconds in times.items():
            user = User("other", 810_000_000_000_000_000 + len(seconds), server=1)
            seconds.append((await discord.slash(user, "roll", dice="1d20+5", visibility=visibility)).seconds * 1000)
        await asyncio.sleep(0.005)
    p99 = {name: statistics.quantiles(each, n=100, method="inclusive")[-1] for name, each in times.items()}
    figures = ", ".join(f"{name} {value:.0f} ms" for name, value in p99.items())
    print(f"{label}: {time.perf_counter() - began:.1f} s; p99 of {len(times['public'])} rolls each: {figures}")
    return task.result(), max(p99.values())


async def main():
    database, file, organiser = Path(tempfile.mkdtemp()) / "titas.db", large_export(), PLAYERS[0]
    async with Discord(servers=2, quiet=0) as discord:
        discord.patience = 300
        await discord.launch(database)
        await asyncio.sleep(4)
        _, idle = await beside(discord, "idle", asyncio.sleep(2))
        _, importing = await beside(discord, "import", discord.slash(organiser, "campaign import", file=file))
        reply, exporting = await beside(discord, "export", discord.slash(organiser, "campaign export"))
        assert "leaves out" in reply.text
        asked = await discord.slash(PLAYERS[1], "privacy erase")
        reply, erasing = await beside(discord, "erase", discord.click(PLAYERS[1], asked.messages[0], "Erase"))
        assert "is erased" in reply.text
    assert max(idle, importing, exporting, erasing) < MOST_MS


if __name__ == "__main__":
    asyncio.run(main())
