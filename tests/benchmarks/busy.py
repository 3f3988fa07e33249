"""A roll while someone else has the bot do something long."""

import asyncio
import time
from statistics import median

from tests.benchmarks import command_line, report, running
from tests.benchmarks.cases import ROLL
from tests.benchmarks.steps import Download, ada, ben

GAP = 0.01  # rolls keep coming whether or not the last is answered, or a stall would count only once
MOST_P99 = 0.05


async def _rolls_during(bot, job, seconds):
    async def repeat():
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await job()

    working, roll, rolls = asyncio.create_task(repeat()), bot.prepare(ROLL), []
    while not working.done():
        rolls.append(asyncio.create_task(roll()))
        await asyncio.sleep(GAP)
    await working
    times = [reply.seconds for reply in await asyncio.gather(*rolls)]
    await bot.drain()
    bot.check_log()
    return times


async def measure(run):
    database, rows = run.campaign("TITAS", large=True), []
    async with running.titas(database, servers=200) as bot:
        elsewhere = iter(range(1, 200))
        await bot.play([ada("campaign export")])
        jobs = {
            "nothing": lambda: asyncio.sleep(0.5),
            "`/odds 40d20kh20`": bot.prepare(ben("odds", dice="40d20kh20")),
            "`/campaign export`": bot.prepare(ada("campaign export")),
            "`/campaign import`": lambda: bot.prepare(ada("campaign import", file=Download), next(elsewhere))(),
            "`titas backup`": lambda: command_line.back_up(bot, database),
        }
        for name, job in jobs.items():
            times = await _rolls_during(bot, job, 1 if run.quick else 3)
            slow = report.p99(times)
            figures = [len(times), *map(report.ms, (median(times), slow, max(times))), "50 ms"]
            rows.append((slow, [name, *figures, report.verdict(slow < MOST_P99)]))
    headings = ["During", "Rolls", "Median, ms", "p99, ms", "Slowest, ms", "Target", "Met"]
    report.table("A roll beside work on a large campaign", headings, [cells for _, cells in sorted(rows, reverse=True)])
