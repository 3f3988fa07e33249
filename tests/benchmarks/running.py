"""A bot's process on loopback, and playing steps against it."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from tests.benchmarks.steps import PLAYERS, Download, Either, Player, the_rest
from tests.loopback import BUTTON, EMPTY_BOT, TITAS, Discord, controls_of

PING = 40  # seconds; one bot can wait long for another's slow step
SETTINGS = {"TITAS_RATE_LIMIT": "1000000000", "TITAS_LOG_LEVEL": "WARNING", "TITAS_BACKUP_DAYS": "0"}

# A refusal looks like any other private answer, so it is written to the log, where anything at all fails the step.
LOG_REFUSALS = """
from bot.present import replies
refusal = replies.refusal
def logged(why):
    is_question = isinstance(why, replies.Unsure) or (isinstance(why, replies.UnclearRoll) and why.readings)
    if not is_question:  # whose buttons are timed
        print("Refused:", *str(why).split(), flush=True)
    return refusal(why)
replies.refusal = logged
"""


class Failed(Exception):
    """A step did not do what it was meant to."""


def require_answer(reply):
    """An autocomplete that is refused suggests nothing."""
    if not (reply.messages or reply.choices or reply.form):
        raise Failed("The answer was empty.")


class Running:
    def __init__(self, discord, process, ruleset, players):
        self.discord, self.process, self.ruleset, self.players = discord, process, ruleset, players
        self._read = discord.log.stat().st_size
        self._opened = self.download = None

    def check_log(self, refusals_allowed=False):
        if self.discord.log.stat().st_size > self._read:
            said = self.discord.log.read_bytes()[self._read :]
            self._read += len(said)
            lines = said.decode().strip().splitlines()
            if not (refusals_allowed and all(line.startswith("Refused:") for line in lines)):
                raise Failed(" / ".join(lines[-3:]))

    async def drain(self):
        """Wait until every thread of the bot is asleep, and has stayed so while its requests were served."""
        before = None
        while (now := self._threads()) != before or any(state != "S" for state, _ in now):
            before = now
            for _ in range(10):
                await asyncio.sleep(0)

    def _threads(self):
        if self.process.returncode is not None:
            raise RuntimeError(f"The bot exited: {self.discord.log.read_text()}")
        threads = []
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            try:
                state = (thread / "stat").read_text().rpartition(") ")[2][0]
                threads.append((state, (thread / "schedstat").read_text()))
            except (FileNotFoundError, ProcessLookupError):
                threads.append(("ended", ""))
        return threads

    def processor_seconds(self):
        """The processor time so far of the event loop's thread, and of all the others."""
        tasks = Path(f"/proc/{self.process.pid}/task")
        used = {int(each.name): int((each / "schedstat").read_text().split()[0]) / 1e9 for each in tasks.iterdir()}
        return used.pop(self.process.pid), sum(used.values())

    def prepare(self, step, server=0):
        """A function that sends the step. A button is found now, so the same one can be pressed again and again."""
        discord, user = self.discord, step.who.user(server)
        options = {name: self._value(value, server) for name, value in step.options.items()}
        if step.kind == "command":
            return lambda: discord.slash(user, step.name, **options)
        if step.kind == "autocomplete":
            typed = options.pop(step.detail)
            return lambda: discord.autocomplete(user, step.name, step.detail, typed, **options)
        if step.kind == "form":
            opened = self._opened
            if not opened or _press_of(opened.form) != step.name:
                raise Failed(f"The form `{step.name}` did not open.")
            return lambda: discord.submit(opened, **options)
        message, control, values = self._find(step)
        return lambda: discord.press(user, message, control, *values)

    def _value(self, value, server):
        if isinstance(value, Either):
            return value.titas if self.ruleset == "TITAS" else value.target_20
        if isinstance(value, Player):
            return value.user(server)
        return self.download if value is Download else value

    def _find(self, step):
        """A short list can be buttons where a long one is a menu, so either will do."""
        for message in reversed(self.discord.messages.values()):
            for control in (each for each in controls_of(message) if _press_of(each) == step.name):
                for choice in [control] if control["type"] == BUTTON else control["options"]:
                    if step.detail in choice["label"]:
                        return dict(message), control, [] if choice is control else [choice["value"]]
        raise Failed(f"No {step.kind} for `{step.name}` {step.detail} was shown.")

    async def send(self, prepared):
        """Its reply, once all that follows the reply is done too."""
        try:
            reply = await prepared()
            self._opened = reply if reply.form else self._opened
        except TimeoutError:
            self.check_log()
            raise Failed("There was no answer.") from None
        await self.drain()
        self.check_log()
        require_answer(reply)
        self.discord.forget(reply)
        return reply

    async def play(self, steps):
        for step in steps:
            for player in PLAYERS[3 : self.players] if step.who is the_rest else [step.who]:
                reply = await self.send(self.prepare(step.by(player)))
                self.download = reply.files[0] if reply.files else self.download


@asynccontextmanager
async def titas(database, ruleset="TITAS", players=4, servers=1, prelude=LOG_REFUSALS):
    async with Discord(servers, quiet=0) as discord:
        discord.log, discord.patience, discord.ping = database.with_suffix(".log"), 60, PING
        yield Running(discord, await discord.launch(database, prelude + TITAS, **SETTINGS), ruleset, players)


@asynccontextmanager
async def empty(folder, servers=1):
    async with Discord(servers, quiet=0) as discord:
        discord.log, discord.ping = folder / "empty.log", PING
        yield Running(discord, await discord.launch(folder / "none", EMPTY_BOT), None, 0)


def _press_of(control):
    return control["custom_id"].split("|")[1]
