"""Each interaction's times against its targets, and the tables that sum them up."""

from collections import defaultdict
from statistics import median

from tests.benchmarks import report
from tests.benchmarks.help_cases import JOBS

TARGETS = {"roll": 2, "read": 3, "write": 6, "worker": 60, "file": None}  # times the empty command
MOST_GROWTH = 1.5
MOST_TAPS = 3
IN_A_WORKER = ("/odds", "/campaign export", "/campaign import", "/privacy export")

EVERYDAY = [
    "`/roll`",
    "`/rules`",
    "`/sheet character:` autocomplete",
    "`/sheet`",
    "`/say`",
    "`/bid`",
    "`next` button",
    "`/check`",
    "`/attack`",
    "`/lore show name:` autocomplete",
    "`/lore list` a rare word",
    "`/journal` a search",
    "`previously` button",
]
RATIOS = ["÷ empty", "Target", "Large ÷ new", "25 players ÷ 4"]


class Row:
    """One case in one ruleset. Its class is found by watching what it does."""

    def __init__(self, case, ruleset, empty, new, large, full):
        self.case, self.ruleset = case, ruleset
        self.empty, self.first = median(empty), new.seconds[0]
        self.new, self.large, self.full = (median(each.seconds) for each in (new, large, full))
        self.requests = max(new.requests, large.requests, full.requests)
        self.kind = _kind(case, new)
        self.target = TARGETS[self.kind]
        self.ratio, self.growth, self.crowding = self.new / self.empty, self.large / self.new, self.full / self.large

    @property
    def name(self):
        return str(self.case) if self.ruleset == self.case.rulesets[0] else f"{self.case} ({self.ruleset})"

    @property
    def badness(self):
        """How many times over its worst target it is. Work on a file may grow with it, and may take two requests."""
        if self.kind in ("worker", "file"):
            return self.ratio / self.target if self.target else 0
        return max(self.ratio / self.target, self.growth / MOST_GROWTH, 2 if self.requests > 1 else 0)

    def ratios(self):
        return _ratios(self.ratio, self.target, self.growth, self.crowding)

    def in_full(self):
        times = map(report.ms, (self.new, self.large))
        return [self.name, self.kind, *times, *self.ratios(), self.requests]


def _kind(case, samples):
    if case.entry in IN_A_WORKER:
        return "worker"
    if samples.file:
        return "file"
    if case.entry in ("/roll", "again") and "visibility" not in case.timed.options:
        return "roll"  # which is journalled only after its answer
    return "write" if samples.wrote else "read"


def _ratios(ratio, target, growth, crowding):
    return [f"{ratio:.1f}", target or "none", f"{growth:.1f}", f"{crowding:.1f}"]


def show(rows, lists_all):
    if not rows:
        return
    _everyday(rows)
    _taps()
    workers = [
        [row.name, *row.ratios()[:2], *map(report.ms, (row.new, row.first, row.large))]
        for row in rows
        if row.kind == "worker"
    ]
    report.table("Work in another process", ["", *RATIOS[:2], "New, ms", "First, ms", "Large, ms"], workers)
    rows = sorted(rows, key=lambda row: (row.badness, row.ratio), reverse=True)
    missed = [row for row in rows if row.badness > 1]
    title = f"Over a target: {len(missed)} of {sum(bool(row.target) for row in rows)}"
    headings = ["", "Class", "New, ms", "Large, ms", *RATIOS, "Requests"]
    report.table(title, headings, [row.in_full() for row in (rows if lists_all else missed)])


def _everyday(rows):
    by_name = {row.name: row for row in rows}
    lines = [[name, *by_name[name].ratios()] for name in EVERYDAY if name in by_name]
    for kind in ("read", "write"):
        if alike := [(row.ratio, row.growth, row.crowding) for row in rows if row.kind == kind]:
            ratio, growth, crowding = map(median, zip(*alike, strict=True))
            lines.append([f"Median of all {len(alike)} {kind}s", *_ratios(ratio, TARGETS[kind], growth, crowding)])
    title = f"Commands, where the empty one takes {report.ms(median(row.empty for row in rows))} ms"
    report.table(title, ["", *RATIOS], lines)


def _taps():
    """Each job's presses, choices and forms after /help. Its case has played exactly those."""
    jobs = defaultdict(list)
    for case in JOBS:
        names = [step.name for step in reversed([*case.setup, case.timed])]
        jobs[names.index("help")].append(case.entry)
    rows = [[taps, MOST_TAPS, ", ".join(entries)] for taps, entries in sorted(jobs.items())]
    report.table("Interactions after `/help`", ["Interactions", "Target", "Jobs"], rows)
