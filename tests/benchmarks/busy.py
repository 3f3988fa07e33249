"""A roll while someone else has the bot do something long."""

import asyncio
import time

from tests.benchmarks import command_line, report, running
from tests.benchmarks.cases import ROLL
from tests.benchmarks.steps import PLAYERS, Download, ada, ben

GAP = 0.01  # rolls keep coming whether or not the last is answered, or a stall would count only once
MOST_P99 = 0.05
PRIVATE_ROLL = ben("roll", dice="1d20+5", visibility="private")  # unlike a public one, it waits for the store


async def _rolls_during(bot, job, seconds):
    async def repeat():
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await job()

    working, rolls = asyncio.create_task(repeat()), {bot.prepare(ROLL): [], bot.prepare(PRIVATE_ROLL): []}
    while not working.done():
        for roll, sent in rolls.items():
            sent.append(asyncio.create_task(roll()))
            await asyncio.sleep(GAP)
    await working
    times = [[reply.seconds for reply in await asyncio.gather(*sent)] for sent in rolls.values()]
    await bot.drain()
    bot.check_log()
    return times


async def _erase(bot, player):
    await bot.prepare(player("privacy erase"))()
    await bot.prepare(player.presses("erase me"))()


async def measure(run):
    database, rows = run.campaign("TITAS", large=True), []
    async with running.titas(database, servers=200) as bot:
        elsewhere, leavers = iter(range(1, 200)), iter(PLAYERS[4:])
        await bot.play([ada("campaign export")])
        jobs = {
            "nothing": lambda: asyncio.sleep(0.5),
            "`/odds 40d20kh20`": bot.prepare(ben("odds", dice="40d20kh20")),
            "`/campaign export`": bot.prepare(ada("campaign export")),
            "`/campaign import`": lambda: bot.prepare(ada("campaign import", file=Download), next(elsewhere))(),
            "`titas backup`": lambda: command_line.back_up(bot, database),
            "`/privacy erase`": lambda: _erase(bot, next(leavers)),
        }
        for name, job in jobs.items():
            public, private = await _rolls_during(bot, job, 1 if run.quick else 3)
            slow = max(report.p99(public), report.p99(private))
            figures = [len(public), *(report.ms(report.p99(each)) for each in (public, private)), "50 ms"]
            rows.append((slow, [name, *figures, report.verdict(slow < MOST_P99)]))
    headings = ["During", "Rolls of each", "Public, p99 ms", "Private, p99 ms", "Target", "Met"]
    report.table("A roll beside work on a large campaign", headings, [cells for _, cells in sorted(rows, reverse=True)])
