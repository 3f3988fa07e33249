"""Many servers at once, each with a campaign: start-up, rate, the slowest answers, and memory."""

import asyncio
import random
import time
from operator import sub
from statistics import median

from tests.benchmarks import report, running
from tests.benchmarks.cases import ATTACK, CHECK, NEXT, ROLL, SHEET
from tests.benchmarks.steps import ben, cleo
from tests.loopback import resident_mb

SERVERS, AT_ONCE = 10_000, 32
ROUNDS, EACH_ROUND = 4, 2500
LONG_PLAY, READINGS = 200_000, 10
LEAST_RATE = 0.33  # of the empty bot's
MOST_CREEP = 1.05  # what counts as flat, from the second reading to the last

# Each step with its share in mixed play, then in long play, which has fewer commits so that it ends in minutes.
MIX = [
    (ROLL, 30, 4),
    (CHECK, 20, 2),
    (ATTACK, 8, 1),
    (NEXT, 7, 1),
    (SHEET, 10, 12),
    (ben("rules", topic="Evasive"), 3, 15),
    (ben("journal"), 2, 5),
    (cleo.types("check", "using", "s"), 12, 35),
    (cleo.types("attack", "target", "g"), 8, 25),
]
STEPS, MIXED, LONG = zip(*MIX, strict=True)


def _script(count, servers, shares, chance):
    return zip(chance.choices(STEPS, shares, k=count), chance.choices(range(servers), k=count), strict=True)


async def _play(bot, script):
    """Each answer's time, and the time for them all, with what the bot does after answering."""
    times = []

    async def player():
        for step, server in script:
            reply = await bot.prepare(step, server)()
            running.require_answer(reply)
            times.append(reply.seconds)
            if step not in (NEXT, ATTACK):  # whose tokens and messages the bot goes on using, for the tracker
                bot.discord.forget(reply)
                for message in reply.messages:
                    del bot.discord.messages[message["id"]]

    began = time.perf_counter()
    await asyncio.gather(*(player() for _ in range(AT_ONCE)))
    await bot.drain()
    bot.check_log()
    return times, time.perf_counter() - began


async def _start_up(started):
    began = time.perf_counter()
    async with started as bot:
        running.require_answer(await bot.prepare(ROLL)())
        return time.perf_counter() - began


async def _start_ups(run, servers):
    """The median for the empty bot, and for ours."""
    database, turns = run.campaigns(servers), []
    for _ in range(1 if run.quick else 3):
        empty, titas = running.empty(run.folder, servers), running.titas(database, servers=servers, prelude="")
        turns.append((await _start_up(empty), await _start_up(titas)))
    return [median(each) for each in zip(*turns, strict=True)]


def _row(measure, empty, ours, target, met, places=0):
    return [measure, f"{empty:,.{places}f}", f"{ours:,.{places}f}", f"{ours / empty:.2f}x", target, report.verdict(met)]


async def mixed_play(run):
    servers, count = (SERVERS // 10, EACH_ROUND // 5) if run.quick else (SERVERS, EACH_ROUND)
    rows, chance = [], random.Random(1)
    for many in (1, servers):
        empty, ours = await _start_ups(run, many)
        rows.append(_row(f"Start to first answer, s, servers: {many:,}", empty, ours, "2x", ours <= 2 * empty, 2))
    async with (
        running.empty(run.folder, servers) as nothing,
        running.titas(run.campaigns(servers), servers=servers) as bot,
    ):
        times, seconds = {nothing: [], bot: []}, {nothing: 0, bot: 0}
        for each in times:
            await each.play([ROLL])
        empty, ours = resident_mb(nothing.process), resident_mb(bot.process)
        rows.append(_row("Memory at the start, MB", empty, ours, "1.5x", ours <= 1.5 * empty))
        began = {each: each.processor_seconds() for each in times}
        for _ in range(ROUNDS):
            script = list(_script(count, servers, MIXED, chance))
            for each, steps in {nothing: [(ROLL, server) for _, server in script], bot: script}.items():
                answers, took = await _play(each, iter(steps))
                times[each] += answers
                seconds[each] += took
        empty, ours = resident_mb(nothing.process), resident_mb(bot.process)
        rows.append(_row("Memory after play, MB", empty, ours, "1.5x", ours <= 1.5 * empty))
        (empty, _), (loop, store) = (map(sub, each.processor_seconds(), began[each]) for each in times)
    for threads, ours in {"the event loop": loop, "all threads": loop + store}.items():
        each_ms = [f"{used / ROUNDS / count * 1e3:.2f}" for used in (empty, ours)]
        rows.append([f"Processor ms for each, on {threads}", *each_ms, f"{ours / empty:.2f}x", "", ""])
    empty, ours = (ROUNDS * count / each for each in seconds.values())
    rows.append(_row("Interactions a second", empty, ours, f"{LEAST_RATE}x or more", ours >= LEAST_RATE * empty))
    empty, ours = (report.p99(each) * 1e3 for each in times.values())
    rows.append(_row("p99, ms", empty, ours, "under 100 ms", ours < 100, 1))
    title = f"Mixed play across {servers:,} servers, {AT_ONCE} at once"
    report.table(title, ["Measure", "Empty bot", "Ours", "Ratio", "Target", "Met"], rows)


async def long_play(run):
    servers, count = (SERVERS // 10, LONG_PLAY // 10) if run.quick else (SERVERS, LONG_PLAY)
    readings, chance = [], random.Random(1)
    async with running.titas(run.campaigns(servers), servers=servers) as bot:
        for _ in range(READINGS):
            await _play(bot, _script(count // READINGS, servers, LONG, chance))
            readings.append(resident_mb(bot.process))
    creep = readings[-1] / readings[1]
    headings = [f"MB after each {count // READINGS:,}", "Last ÷ second", "Target", "Met"]
    row = [", ".join(f"{each:.0f}" for each in readings), f"{creep:.2f}x", f"{MOST_CREEP}x"]
    report.table(f"Memory over {count:,} interactions", headings, [[*row, report.verdict(creep <= MOST_CREEP)]])
