import pytest

from bot.store.database import connect
from tests.process.host import Host


@pytest.fixture
async def host(tmp_path):
    async with Host(tmp_path, quiet=0) as host:
        yield host


@pytest.fixture
def database(tmp_path):
    """A sound database that no bot has open."""
    path = tmp_path / "titas.db"
    db = connect(path)
    db.execute("INSERT INTO macro VALUES (1, 'bow', 'bow', '1d8')")
    db.close()
    return path
