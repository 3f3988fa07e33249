import logging

import pytest
from hypothesis import settings

from bot.store.database import open_database
from tests.dice import Scripted
from tests.table import Table, new_bot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--shut-out", action="store_true", help="refuse every channel request but a deadline's, like a private thread"
    )


@pytest.fixture
async def simcord_bot(tmp_path):
    async with open_database(tmp_path / "titas.db") as database:
        yield new_bot(database, Scripted(seed=1))


@pytest.fixture
async def table(simcord_env, caplog, request):
    """The real bot on simcord. An unanswered interaction or a logged error fails the test."""
    table = Table(simcord_env)
    if request.config.getoption("--shut-out"):
        shut_out_until_time_passes(table)
    yield table
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])


def shut_out_until_time_passes(table):
    """Deadlines need access, so the bot has it while the clock is being advanced, and at no other time."""
    advance_time = table.env.advance_time

    async def advance_with_access(seconds):
        table.let_in()
        await advance_time(seconds)
        table.shut_out()

    table.env.advance_time = advance_with_access
    table.shut_out()
