import gc
import logging
from functools import lru_cache

import pytest

from bot.chat.messages import pictures
from tests.coach.shared import SharedCoach
from tests.support import postgres
from tests.support.club import running
from tests.support.proofreading import Coverage, Proofreader
from tests.support.statements import Tally


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def pytest_configure(config):
    if _is_whole_run(config) and not hasattr(config, "workerinput"):
        config.pluginmanager.register(Coverage())
        if postgres.SERVER:
            config.pluginmanager.register(Tally())


def pytest_collection_modifyitems(config, items):
    """Whoever names a file or a test gets it, however slow."""
    if _is_whole_run(config) and not config.option.all:
        config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker("slow")])
        items[:] = [each for each in items if not each.get_closest_marker("slow")]


def _is_whole_run(config):
    is_chosen = config.option.keyword or config.option.markexpr or config.getoption("lf", False)
    return config.args == config.getini("testpaths") and not is_chosen


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would go through all the modules again.


def pytest_generate_tests(metafunc):
    if "database" in metafunc.fixturenames:
        needs_both = "server" not in metafunc.fixturenames or metafunc.definition.get_closest_marker("both_databases")
        if needs_both:
            metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Gives every skip for want of PostgreSQL the same place, so that the summary folds them into one line."""
    report = yield
    if report.skipped and postgres.ABSENT in str(report.longrepr):
        report.longrepr = (postgres.__file__, 1, postgres.ABSENT)
    return report


@pytest.fixture(scope="session", autouse=True)
def boards_drawn_once():
    """Most tests show the same few boards, and equal scenes give equal pictures."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pictures, "draw_board", lru_cache(1000)(pictures.draw_board))
        yield


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    with postgres.new_database() as url:
        yield url


@pytest.fixture
def database(request, tmp_path):
    is_postgres = getattr(request, "param", None) == "postgres"
    return request.getfixturevalue("postgres_url") if is_postgres else tmp_path / "club.db"


@pytest.fixture
async def server(database, caplog, monkeypatch, request):
    """Handlers answer their own errors, so a fault shows only in the log: any ERROR fails the test. So does a post
    that fails `proofreading`; a test adds to `server.brought` any words of its own files that may appear.

    Tests share one evaluator. One that wants its own restarts the bot with a `Coach()`.
    """
    monkeypatch.setattr("bot.app.Coach", SharedCoach)
    async with running(database) as server:
        server.errors_expected, proofreader = False, Proofreader(monkeypatch)
        proofreader.watch(server.env)
        server.brought = proofreader.brought
        yield server
    request.node.user_properties.append(("used", [*proofreader.used]))
    request.node.user_properties.append(("postgres" if isinstance(database, str) else "sqlite", [*server.statements]))
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert server.errors_expected or not errors, "\n".join(map(logging.Formatter().format, errors))
    assert proofreader.faults(server.env) == []
