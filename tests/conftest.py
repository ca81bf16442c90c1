import logging

import pytest

from tests.support import postgres
from tests.support.club import running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Gives every skip for want of PostgreSQL the same place, so that the summary folds them into one line."""
    report = yield
    if report.skipped and postgres.ABSENT in str(report.longrepr):
        report.longrepr = (postgres.__file__, 1, postgres.ABSENT)
    return report


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    with postgres.new_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    return tmp_path / "club.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
async def server(database, caplog):
    """Handlers answer their own errors, so a fault shows only in the log: any ERROR fails the test."""
    async with running(database) as server:
        server.errors_expected = False
        yield server
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert server.errors_expected or not errors, "\n".join(map(logging.Formatter().format, errors))
