"""The words that `cases.py` is written in: who does what, as data."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.loopback import User

TITAS, TARGET_20 = ("TITAS",), ("Target 20",)
BOTH = TITAS + TARGET_20


class Either(NamedTuple):
    """An option whose value depends on the ruleset."""

    titas: object
    target_20: object


class Download:
    """An option that stands for the last file that the bot sent."""


@dataclass(frozen=True)
class Step:
    who: "Player"
    kind: str
    name: str
    options: dict = field(default_factory=dict)
    detail: str = ""  # the option being completed, or part of the label to press or choose

    @property
    def uploads(self):
        return bool(self.options.keys() & {"file", "picture"})

    def by(self, player):
        return replace(self, who=player)


@dataclass(frozen=True)
class Player:
    name: str
    number: int
    in_thread: bool = False

    def user(self, server=0):
        return User(self.name, 800_000_000_000_000_000 + self.number, server, in_thread=self.in_thread)

    def __call__(self, command, /, **options):
        return Step(self, "command", command, options)

    def types(self, command, option, typed="", /, **filled):
        return Step(self, "autocomplete", command, {option: typed} | filled, option)

    def presses(self, press, label=""):
        """The latest button with this name, with `label` somewhere in its own."""
        return Step(self, "button", press, detail=label)

    def chooses(self, press, label=""):
        return Step(self, "menu", press, detail=label)

    def submits(self, press, /, **fields):
        """The form that was opened last."""
        return Step(self, "form", press, fields)


PLAYERS = [Player(name, number) for number, name in enumerate(["Ada", "Ben", "Cleo", "Dev"])]
PLAYERS += [Player(f"Player {number}", number) for number in range(4, 25)]
ada, ben, cleo, dev = PLAYERS[:4]
cleo_in_a_thread = replace(cleo, in_thread=True)
the_rest = Player("Dev, and everyone after", -1)


class Case:
    """The last step is timed, and the others lead up to it.

    `rulesets` are those to run it in. `wipes` is for a step that rewrites the journal, after which the whole database
    is put back. A `slow` one is sampled only a few times. `times` names the press that a menu of presses stands for.
    """

    def __init__(self, *steps, note="", rulesets=TITAS, slow=False, wipes=False, times=""):
        *self.setup, self.timed = steps
        self.times = times
        self.note, self.rulesets, self.slow, self.wipes = note, rulesets, slow or wipes, wipes

    @property
    def entry(self):
        """What it times, as `coverage.py` names it."""
        step = self.timed
        if self.times:
            return self.times
        return {"command": f"/{step.name}", "autocomplete": f"/{step.name} {step.detail}:"}.get(step.kind, step.name)

    def __str__(self):
        kind = "" if self.timed.kind == "command" else self.timed.kind
        return f"`{self.entry}` {', '.join(filter(None, [kind, self.note]))}".strip()
