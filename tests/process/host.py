"""A host's machine: the real `titas` command in a folder of its own, and a loopback Discord that can go wrong."""

import asyncio
import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from typing import NamedTuple

from aiohttp import web

from tests.loopback import _POINT_AT_LOOPBACK, EPHEMERAL, Discord, User, buttons_of

TOKEN = "OTAwMDAwMDAwMDAwMDAwMDAx.made.up-for-tests"  # starts with the loopback application's id
ADA, BEN, CLEO = (User(name, 800_000_000_000_000_000 + n) for n, name in enumerate(("Ada", "Ben", "Cleo")))
MAIN = """
from importlib.metadata import entry_points
sys.argv = ["titas", *{arguments!r}]
sys.exit(entry_points(group="console_scripts")["titas"].load()())
"""
AT_ONCE = "import bot.host.upkeep; bot.host.upkeep.SETTLE_SECONDS = 0\n"


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    def fails(self, words):
        """With one plain sentence."""
        assert self.code == 1, self
        assert len(self.err.splitlines()) == 1, self.err
        assert words in self.err, self.err
        return True


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.01)
    return found


def rows(database, query, *values):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(query, values).fetchall()


def alter(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)


def damage(database, table="journal"):
    """Spoil one table's first page, which opening the file does not read."""
    [(page,)] = rows(database, "SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    [(size,)] = rows(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


class Host(Discord):
    def __init__(self, folder, **options):
        super().__init__(**options)
        shutil.rmtree(self.log.parent)
        self.folder, self.database, self.log = folder, folder / "titas.db", folder / "bot.log"
        self.python = sys.executable
        self.faults = []  # each is a word of a request's path and a status, or None for silence; each strikes once
        self.gateway_faults = []  # for the next connections: a status, or None to close before HELLO
        self.application = {}
        self.syncs, self.logins, self.resumes = 0, [], 0
        self.gateway_open = asyncio.Event()
        self.gateway_open.set()

    async def spawn(self, *arguments, before="", output=asyncio.subprocess.PIPE, **settings):
        """`before` is Python to run first. Discord is this one, except to the demo, which brings its own."""
        ours = {"LOOPBACK": self.url, "DISCORD_TOKEN": TOKEN, "TITAS_DATABASE": str(self.database)}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TITAS_")}
        pointing = "import sys\n" if arguments[0] == "demo" else _POINT_AT_LOOPBACK
        program = pointing + before + MAIN.format(arguments=[str(each) for each in arguments])
        process = await asyncio.create_subprocess_exec(
            self.python, "-c", program, env=inherited | ours | settings, cwd=self.folder, stdout=output, stderr=output
        )
        self._processes.append(process)
        return process

    async def titas(self, *arguments, **settings):
        process = await self.spawn(*arguments, **settings)
        out, err = await asyncio.wait_for(process.communicate(), 60)
        return Ran(process.returncode, out.decode(), err.decode())

    async def start(self, **settings):
        self._identified = asyncio.Event()
        with self.log.open("ab") as log:
            self.bot = await self.spawn("run", output=log, **settings)
        await until(lambda: self._identified.is_set() or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.logged

    async def stop(self):
        self.bot.terminate()
        assert await asyncio.wait_for(self.bot.wait(), 30) == 0, self.logged

    async def start_demo(self, **settings):
        with self.log.open("ab") as log:
            self.bot = await self.spawn("demo", "--no-browser", output=log, **settings)
        await until(lambda: "Ctrl-C" in self.logged or self.bot.returncode is not None)
        assert self.bot.returncode is None, self.logged

    @property
    def logged(self):
        return self.log.read_text()

    async def gather(self, *players):
        organiser, *others = players or (ADA, BEN, CLEO)
        await self.slash(organiser, "campaign create", name="Voyage")
        for player in others:
            await self.slash(player, "campaign join")

    async def open_auction(self):
        await self.gather()
        for player in (ADA, BEN, CLEO):
            await self.credit(player, 9000)
        await self.slash(ADA, "rotation start")

    async def credit(self, player, change):
        return await self.slash(ADA, "campaign bank", player=player, change=change, reason="a bonus")

    def bank(self, player):
        [(data,)] = rows(self.database, "SELECT data FROM entity WHERE kind = 'player' AND id = ?", player.id)
        return json.loads(data)["bank"]

    def shown(self, words):
        return any(words in text for text in self.public)

    def posted_with(self, label):
        """The latest public message with this button, if there is one."""
        public = (each for each in reversed(self.messages.values()) if not each["flags"] & EPHEMERAL)
        return next((each for each in public if any(it["label"].startswith(label) for it in buttons_of(each))), None)

    async def drop_gateway(self, code):
        await self._socket.close(code=code)

    async def _gateway(self, request):
        await self.gateway_open.wait()
        faults, self.gateway_faults = self.gateway_faults[:1], self.gateway_faults[1:]
        if any(faults):
            return _error(*faults)
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if faults:
            await socket.close(code=1001)
            return socket
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                match json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else None:
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": login}:
                        self.logins.append(login)
                        await self._ready()
                    case {"op": 6}:
                        self.resumes += 1
                        await self._dispatch("RESUMED", {})
        return socket

    async def _rest(self, request):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _error(401)
        for word, status in self.faults:
            if word in request.path:
                self.faults.remove((word, status))
                if status is None:
                    await until(lambda: request.transport is None)
                return _error(status or 504)
        try:
            return await super()._rest(request)
        except ConnectionError:  # the bot was killed in the middle of asking
            return _error(400)

    def _route(self, method, path, body):
        self.syncs += method == "PUT"
        answer = super()._route(method, path, body)
        return answer | self.application if path[-2:] == ["applications", "@me"] else answer


def _error(status):
    body = json.dumps({"code": 50035 if status == 400 else 0, "message": "a fault", "retry_after": 0.2})
    return web.Response(status=status, body=body.encode(), headers={"Content-Type": "application/json", "Via": "1.1"})
