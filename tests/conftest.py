import logging

import pytest
from hypothesis import settings

from bot.store.database import open_database
from tests.dice import Scripted
from tests.table import Table, new_bot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
async def simcord_bot(tmp_path):
    async with open_database(tmp_path / "titas.db") as database:
        yield new_bot(database, Scripted(seed=1))


@pytest.fixture
async def table(simcord_env, caplog):
    """The real bot on simcord. An unanswered interaction or a logged error fails the test."""
    yield Table(simcord_env)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])
