import gc
import logging

import pytest
from hypothesis import settings

from bot.store.database import open_database
from tests.dice import Scripted
from tests.table import SLOWEST_ANSWER, Table, new_bot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--shut-out", action="store_true", help="refuse every channel request but a deadline's, like a private thread"
    )


def pytest_collection_finish():
    """Keep the garbage collector from going through everything that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def patience():
    """However busy the machine, a bot on simcord never defers an answer, unless a test makes it impatient."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.client.responder.PATIENCE", SLOWEST_ANSWER)
        patch.setattr("cogs.common.LABEL_SECONDS", SLOWEST_ANSWER)
        yield


@pytest.fixture
async def simcord_bot(tmp_path, patience):
    async with open_database(tmp_path / "titas.db") as database:
        await database.execute_fetchall("PRAGMA synchronous = OFF")  # kills are tested on the real process
        yield new_bot(database, Scripted(seed=1))


@pytest.fixture
async def table(simcord_env, caplog, request):
    """The real bot on simcord. An unanswered interaction or a logged error fails the test."""
    table = Table(simcord_env)
    if request.config.getoption("--shut-out"):
        shut_out_except_for_deadlines(table)
    yield table
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])


def shut_out_except_for_deadlines(table):
    """Deadlines need access, so the bot has it while time passes or it starts, and never during an interaction."""

    def with_access(step):
        async def run(*arguments):
            table.let_in()
            await step(*arguments)
            table.shut_out()

        return run

    table.env.advance_time, table.restart = with_access(table.env.advance_time), with_access(table.restart)
    table.shut_out()
