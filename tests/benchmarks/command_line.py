"""Each `titas` subcommand from start to exit, beside a Python that does nothing. `titas run` is in `load.py`."""

import asyncio
import os
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import report, running
from tests.benchmarks.running import Failed
from tests.loopback import _POINT_AT_LOOPBACK, APP, TITAS

SCRIPT = Path(sys.executable).with_name("titas")


async def finish(bot, database, *command, serves=False):
    """Seconds until it has succeeded or, if it `serves`, until it has printed its address."""
    settings = {"LOOPBACK": bot.discord.url, "DISCORD_TOKEN": "token", "TITAS_DATABASE": str(database)}
    began, pipe = time.perf_counter(), asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, env=os.environ | running.SETTINGS | settings, cwd=database.parent, stdout=pipe, stderr=pipe
    )
    if serves:
        async for line in process.stdout:
            if b"http://" in line:
                process.terminate()
                seconds = time.perf_counter() - began
                await process.communicate()
                return seconds
    said = b"".join(await process.communicate()).decode()
    if process.returncode or serves:
        raise Failed(f"`{Path(command[0]).name} {command[1]}` failed: {said}")
    return time.perf_counter() - began


async def back_up(bot, database):
    return await finish(bot, database, SCRIPT, "backup", database.with_name(f"backup-{time.monotonic_ns()}"))


def _commands(bot, database, other):
    """`doctor` logs in, so it alone is pointed at loopback, which would cost the others an import of discord.py."""
    doctor = _POINT_AT_LOOPBACK + TITAS.replace('"run"', '"doctor"')
    return {
        "python -c pass": lambda: finish(bot, database, sys.executable, "-c", "pass"),
        "python -c 'import discord'": lambda: finish(bot, database, sys.executable, "-c", "import discord"),
        "titas --help": lambda: finish(bot, database, SCRIPT, "--help"),
        "titas invite": lambda: finish(bot, database, SCRIPT, "invite", str(APP)),
        "titas doctor": lambda: finish(bot, database, sys.executable, "-c", doctor),
        "titas backup": lambda: back_up(bot, database),
        "titas restore": lambda: finish(bot, other.with_suffix(".restored"), SCRIPT, "restore", other),
        "titas health": lambda: finish(bot, database, SCRIPT, "health"),
        "titas demo": lambda: finish(bot, database, SCRIPT, "demo", "--no-browser", serves=True),
    }


async def measure(run):
    database, other = run.campaign("TITAS", large=True), run.campaign("TITAS", large=True)
    async with running.titas(database) as bot:
        commands = _commands(bot, database, other)
        times = {name: [] for name in commands}
        for _ in range(1 if run.quick else 3):
            for name, command in commands.items():
                times[name].append(await command())
    seconds = {name: median(each) for name, each in times.items()}
    rows = [
        [f"`{name}`", f"{seconds[name] * 1e3:.0f}", f"{seconds[name] / seconds['python -c pass']:.1f}x"]
        for name in sorted(seconds, key=seconds.get, reverse=True)
    ]
    report.table("The command line, with a large campaign", ["Command", "ms", "÷ empty Python"], rows)
