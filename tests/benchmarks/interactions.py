"""Every case on each size of campaign, taking turns with the empty command so that drift cancels."""

import sys
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass, field

from tests.benchmarks import profiling, running, summary
from tests.benchmarks.cases import CASES, ROLL
from tests.benchmarks.rewind import Rewinder
from tests.benchmarks.running import Failed
from tests.benchmarks.steps import ada

SIZES = {"new": 4, "large": 4, "full": 25}  # players; a full table is a large campaign too
EACH_TURN, SLOW_SAMPLES, ENOUGH_SECONDS = 5, 3, 1
# A process that has been waiting takes twice as long over its first answer, which would flatter every ratio.
WARM_UP = 2
TRIES = 40  # a setup can depend on the dice


class Campaign:
    """A bot with one campaign, on which a case is set up once and then timed from the same state each time."""

    def __init__(self, bot, rewinder):
        self.bot, self._rewinder = bot, rewinder

    async def set_up(self, case):
        for tries_left in reversed(range(TRIES)):
            try:
                await self.bot.play(case.setup)
                self._timed = self.bot.prepare(case.timed)
                break
            except Failed:
                await self.reset(case)
                if case.wipes or not tries_left:
                    raise
        self._rewind = self._rewinder.bookmark(case.wipes)

    async def take_turn(self, case, into, samples):
        for number in range(samples):
            if into.wrote or not number:
                await self.bot.play([ada("campaign list")] * WARM_UP)
            await self.sample(case, into)
            if sum(into.seconds) > ENOUGH_SECONDS:
                break

    async def sample(self, case, into):
        if case.entry == "clarify":  # the bot forgets a question once it is answered, so it is asked again
            await self.bot.play(case.setup[-1:])
            self._timed = self.bot.prepare(case.timed)
        version, requests = self._rewinder.version(), self.bot.discord.requests
        reply = await self.bot.send(self._timed)
        into.seconds.append(reply.seconds)
        into.requests = max(into.requests, reply.answered_by - requests)
        into.file = bool(reply.files) or case.timed.uploads
        into.wrote = self._rewinder.version() != version
        if into.wrote:
            self._rewind()

    async def reset(self, case):
        self._rewinder.to_start(case.wipes)
        for message in self.bot.discord.messages.values():
            message["components"] = []  # so that no later case finds this one's buttons


@dataclass
class Samples:
    seconds: list = field(default_factory=list)
    requests: int = 0
    wrote: bool = False
    file: bool = False


def matching(words):
    runs = [(case, ruleset) for case in CASES for ruleset in case.rulesets]
    return [run for run in runs if not words or any(word.lower() in f"{run[0]} {run[1]}".lower() for word in words)]


async def _open(stack, run, ruleset, size, prelude=""):
    database = run.campaign(ruleset, size != "new", SIZES[size])
    prelude = running.LOG_REFUSALS + prelude
    bot = await stack.enter_async_context(running.titas(database, ruleset, SIZES[size], prelude=prelude))
    await bot.play([ada("combat show")])
    print(f"{size} {ruleset} campaign: process {bot.process.pid}", file=sys.stderr)
    return Campaign(bot, stack.enter_context(closing(Rewinder(database))))


async def _time(case, ruleset, campaigns, empty, samples):
    nothing, times, found = empty.prepare(ROLL), [], [Samples() for _ in campaigns]
    samples = min(samples, SLOW_SAMPLES) if case.slow else samples
    try:
        for campaign in campaigns:
            await campaign.set_up(case)
        for left in range(samples, 0, -EACH_TURN):
            for campaign, into in zip(campaigns, found, strict=True):
                await empty.play([ROLL] * WARM_UP)
                times += [(await empty.send(nothing)).seconds for _ in range(EACH_TURN)]
                await campaign.take_turn(case, into, min(left, EACH_TURN))
    finally:
        for campaign in campaigns:
            await campaign.reset(case)
    return summary.Row(case, ruleset, times, *found)


async def measure(run):
    rows, chosen = [], matching(run.match)
    for ruleset in dict.fromkeys(ruleset for _, ruleset in chosen):
        async with AsyncExitStack() as stack:
            empty = await stack.enter_async_context(running.empty(run.folder))
            campaigns = [await _open(stack, run, ruleset, size) for size in SIZES]
            for case in (case for case, its in chosen if its == ruleset):
                try:
                    rows.append(await _time(case, ruleset, campaigns, empty, run.samples))
                except (Failed, LookupError) as failure:
                    run.failures.append(f"{case}, {ruleset}: {failure}")
    summary.show(rows, run.lists_all)


async def profile(run, size):
    case, ruleset = matching(run.match)[0]
    print(f"{case}, {run.samples} times on a {size} {ruleset} campaign")
    async with AsyncExitStack() as stack:
        campaign = await _open(stack, run, ruleset, size, profiling.PRELUDE)
        await campaign.set_up(case)
        await campaign.sample(case, Samples())  # imports and caches
        async with profiling.profiled(campaign.bot, run.folder):
            for _ in range(run.samples):
                await campaign.sample(case, Samples())
