import logging

import pytest

from tests.support.club import running


@pytest.fixture
def database(tmp_path):
    return tmp_path / "club.db"


@pytest.fixture
async def server(database, caplog):
    """Handlers answer their own errors, so a fault shows only in the log: any ERROR fails the test."""
    async with running(database) as server:
        server.errors_expected = False
        yield server
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert server.errors_expected or not errors, "\n".join(map(logging.Formatter().format, errors))
