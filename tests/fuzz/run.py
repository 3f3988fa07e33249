"""Fuzz one parser for ten minutes, in at most 1 GiB. It needs `pip install atheris`.

    python -m tests.fuzz.run dice|builds|exports DIRECTORY [libFuzzer's options]

The corpus grows in DIRECTORY, and the first input of each kind of finding is saved in DIRECTORY/findings.
An input that is slow twice running is a finding too.
"""

import sys
import time
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules", "bot"]):
    from tests.fuzz import targets

# Seconds for one input. Fuzzing makes code about ten times slower, and an export is read in a process of its own.
SLOW = {"dice": 0.15, "builds": 0.3, "exports": 2.0}


class Slow(Exception):
    """An input that would make other players wait."""


def timed(target, data):
    started = time.thread_time()
    target(data)
    return time.thread_time() - started


def main(name, directory, *options):
    corpus, findings = Path(directory, "corpus"), Path(directory, "findings")
    corpus.mkdir(parents=True, exist_ok=True)
    findings.mkdir(exist_ok=True)
    for number, seed in enumerate(getattr(targets, f"{name}_seeds")()):
        (corpus / f"seed-{number}").write_bytes(seed)
    target = getattr(targets, name)

    @atheris.instrument_func
    def attempt(data):
        """Goes on after a finding, and keeps the shortest input for each place that raises."""
        try:
            if timed(target, data) > SLOW[name] and timed(target, data) > SLOW[name]:  # the first may load modules
                raise Slow
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            saved = findings / f"{type(error).__name__}-{Path(where.filename).stem}-{where.lineno}"
            if not saved.exists() or len(data) < saved.stat().st_size:
                saved.write_bytes(data)

    limits = ["-max_total_time=600", "-rss_limit_mb=1024", "-timeout=10", f"-artifact_prefix={findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
