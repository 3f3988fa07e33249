"""Another server's play while someone gives the bot the worst legal input of each kind."""

import asyncio
import gc
import time

from tests.benchmarks import command_line, report, running, seeds
from tests.benchmarks.lore_cases import PHOTO
from tests.benchmarks.steps import Download, ada, ben, cleo, dev

GAP = 0.01  # rolls keep coming whether or not the last is answered, or a stall would count only once
MOST_P99 = 0.05
SERVERS = 200
ELSEWHERE = SERVERS - 1  # the server that is timed
PUBLIC_ROLL = ben("roll", dice="1d20+5")
PRIVATE_ROLL = ben("roll", dice="1d20+5", visibility="private")  # unlike a public one, it waits for the store

LONG_ROLL = ("10000d6" + "mi9ma1" * 100)[:499]
BUILD_FILES = [" " * 21_000 + "name" + ":" * 42_000, "#" * 64_000, f"Knowledge ({':' * 63_000}!)", "Blufff 1," * 7_000]
LINKS = "".join(f"[[{number:x}]]" for number in range(1000))[:4000]
WORST_TEXTS = [
    ada("lore add", name="Links", text=LINKS, secret="*" * 4000),
    ada("lore list", search="the." * 15),
    ada.types("lore show", "name", "a." * 50),
    cleo("say", text="*" * 2000),
    ada("rules", topic="wound attack " * 7),
    ada("call", using="Grace"),
]
# A large database would wait for a quiet minute. This starts its rebuild in play, as if one had just ended.
REBUILD_AT_ONCE = "import bot.long_tasks.wiping; bot.long_tasks.wiping.REBUILT_AT_ONCE = 1 << 40\n"


async def _rolls_during(bot, job, seconds):
    """The job is repeated for that long, or done once if `seconds` is 0."""

    async def repeat():
        end = time.monotonic() + seconds
        await job()
        while time.monotonic() < end:
            await job()
        await asyncio.sleep(0.2)  # for what follows its reply

    gc.collect()
    gc.disable()  # a pause in this process would be timed as the bot's
    working = asyncio.create_task(repeat())
    rolls = {bot.prepare(roll, ELSEWHERE): [] for roll in (PUBLIC_ROLL, PRIVATE_ROLL)}
    while not working.done():
        for roll, sent in rolls.items():
            sent.append(asyncio.create_task(roll()))
            await asyncio.sleep(GAP)
    await working
    times = [[reply.seconds for reply in await asyncio.gather(*sent)] for sent in rolls.values()]
    gc.enable()
    await bot.drain()
    return times


def _in_turn(bot, *steps):
    async def job():
        for step in steps:
            await bot.prepare(step)()

    return job


def _together(bot, *steps):
    return lambda: asyncio.gather(*(bot.prepare(step)() for step in steps))


def _titas_jobs(bot, database):
    """Each has a name, and says whether it can be repeated. Only one that says `may be refused` may be."""
    empty_servers, undo = iter(range(1, ELSEWHERE)), ada("undo")
    files = [
        cleo("character create", name="X", kind="Companion", file=("x.txt", each.encode())) for each in BUILD_FILES
    ]
    return [
        ("nothing", lambda: asyncio.sleep(0.5), True),
        (
            "Two users' `/odds 40d20kh20`",
            _together(bot, *(each("odds", dice="40d20kh20") for each in (cleo, dev))),
            True,
        ),
        (
            "Ten `/roll 10000d6mi9ma1…`, which may be refused",
            _together(bot, *[cleo("roll", dice=LONG_ROLL)] * 10),
            True,
        ),
        ("Ten `/roll 10000d1000000`", _together(bot, *[cleo("roll", dice="10000d1000000")] * 10), True),
        ("Build files of 64 KB, which may be refused", _in_turn(bot, *files), True),
        ("A game session's journal", _in_turn(bot, cleo("journal", session=1), cleo.presses("download journal")), True),
        ("The longest page, search, speech and call", _in_turn(bot, *WORST_TEXTS), True),
        ("Photos of 12 megapixels, and `/undo`", _in_turn(bot, ada("lore add", name="Map", picture=PHOTO), undo), True),
        ("`/campaign export`", bot.prepare(ada("campaign export")), True),
        ("`/campaign import`", lambda: bot.prepare(ada("campaign import", file=Download), next(empty_servers))(), True),
        ("`titas backup`", lambda: command_line.back_up(bot, database), True),
        (
            f"`/privacy erase` of {seeds.MOST_OWNED:,} characters, and its rebuild",
            _in_turn(bot, dev("privacy erase"), dev.presses("erase me")),
            False,
        ),
        ("`/campaign delete`", _in_turn(bot, ada("campaign delete"), ada.presses("delete campaign")), False),
    ]


def _target_20_jobs(bot, _database):
    return [(f"`/scene time days:7` with {seeds.COMBATANTS} casualties", bot.prepare(ada("scene time", days=7)), False)]


async def _rows(run, ruleset, worsen, jobs):
    database = run.campaign(ruleset, large=True)
    worsen(database)
    async with running.titas(database, servers=SERVERS, prelude=running.LOG_REFUSALS + REBUILD_AT_ONCE) as bot:
        await bot.send(bot.prepare(ben("campaign create", name="Elsewhere"), ELSEWHERE))
        await bot.play([ada("campaign export")] if ruleset == "TITAS" else [])
        for name, job, repeats in jobs(bot, database):
            public, private = await _rolls_during(bot, job, (1 if run.quick else 3) if repeats else 0)
            bot.check_log(refusals_allowed="may be refused" in name)
            slow = max(report.p99(public), report.p99(private))
            figures = [len(public), *(report.ms(report.p99(each)) for each in (public, private)), "50 ms"]
            yield slow, [name, *figures, report.verdict(slow < MOST_P99)]


async def measure(run):
    rows = [row async for row in _rows(run, "TITAS", seeds.hoard, _titas_jobs)]
    rows += [row async for row in _rows(run, "Target 20", seeds.casualties, _target_20_jobs)]
    headings = ["During", "Rolls of each", "Public, p99 ms", "Private, p99 ms", "Target", "Met"]
    title = "Another server's rolls beside work on a large campaign"
    report.table(title, headings, [cells for _, cells in sorted(rows, reverse=True)])
