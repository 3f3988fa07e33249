"""Measures the bot against its targets, and prints the tables of docs/performance.md. It needs Linux's /proc.

    make bench
    make bench ARGS='load memory'
    make bench ARGS='-k /sheet -k /attack -n 50'
    make bench ARGS='-k /sheet --profile large'

It fails if an entry is not timed or a step does not succeed. A missed target is only reported.
"""

import argparse
import asyncio
import compileall
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import busy, command_line, coverage, dice, interactions, load, seeds
from tests.benchmarks.running import Failed


async def _dice(_run):
    dice.main()


SECTIONS = {
    "interactions": interactions.measure,
    "dice": _dice,
    "load": load.mixed_play,
    "memory": load.long_play,
    "busy": busy.measure,
    "cli": command_line.measure,
}


class Run:
    """What the sections share."""

    def __init__(self, folder, options):
        self.folder, self.match, self.quick = folder, options.match, options.quick
        self.lists_all = options.every or bool(options.match)
        self.samples = options.samples or (200 if options.profile else 5 if options.quick else 15)
        self.failures = []

    def campaign(self, ruleset, large, seats=4):
        return self._copy(f"{ruleset} {large} {seats}", lambda path: seeds.one_campaign(path, ruleset, large, seats))

    def campaigns(self, servers):
        return self._copy(f"{servers} servers", lambda path: seeds.many_campaigns(path, servers))

    def _copy(self, name, seed):
        """Each database is seeded once, and every user of it gets a copy."""
        if not (original := self.folder / name).exists():
            seed(original)
        return Path(shutil.copy(original, self.folder / f"{time.monotonic_ns()}.db"))


def _options():
    parser = argparse.ArgumentParser("bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("-k", "--match", action="append", help="only interactions whose entry or ruleset has this text")
    parser.add_argument("-n", "--samples", type=int, help="for each interaction")
    parser.add_argument("-q", "--quick", action="store_true", help="fewer samples, and a tenth of the load")
    parser.add_argument("--every", action="store_true", help="list every interaction, and not only the summary")
    parser.add_argument("--profile", choices=interactions.SIZES, help="run the first match under cProfile")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    if not interactions.matching(options.match):
        parser.error("no interaction matches")
    return options


async def main(run, options):
    if options.profile:
        await interactions.profile(run, options.profile)
        return
    run.failures += [f"`{entry}` is not timed: add it to cases.py." for entry in await coverage.untimed(run.folder)]
    for name in options.sections or (["interactions"] if options.match else SECTIONS):
        began = time.monotonic()
        try:
            await SECTIONS[name](run)
        except* Failed as failures:
            run.failures.append(f"{name}: {failures.exceptions[0]}")
        print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    for package in ("bot", "cogs", "rules"):  # as installing does, and has done for the libraries
        compileall.compile_dir(package, quiet=1)
    # Not in the system's temporary folder, which can be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=sys.prefix) as folder:
        options = _options()
        run = Run(Path(folder), options)
        asyncio.run(main(run, options))
    sys.exit("\n".join(["\nFailed:", *run.failures]) if run.failures else 0)
