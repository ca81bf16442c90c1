"""A chat test runs on SQLite alone unless it is marked `both_databases`. This checks that enough of them are.

Each test notes the SQL that the bot ran for it. A whole run with PostgreSQL fails if a statement was never run there.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from bot.store import tables

_TABLES = str(Path(tables.__file__).parent)
_RELAYS = ("database.py", "databases.py")


def note(statements, sql):
    """Unless a test wrote it. Lists of placeholders or of rows, and numbers, vary within one statement."""
    caller = sys._getframe(1)
    while caller.f_code.co_filename.endswith(_RELAYS):
        caller = caller.f_back
    if caller.f_code.co_filename.startswith(_TABLES):
        shape = re.sub(r"(\?|\d+)(, (\?|\d+))*", "?", " ".join(sql.split()))
        statements.add(re.sub(r"(\([?', ]+\))(, \1)+", r"\1", shape))


class Tally:
    """A plugin, for the process that gathers the results."""

    def __init__(self):
        self._on_sqlite, self._on_postgres = defaultdict(list), set()

    def pytest_runtest_logreport(self, report):
        for name, statements in report.user_properties if report.when == "teardown" else ():
            if name == "postgres":
                self._on_postgres.update(statements)
            elif name == "sqlite":
                for sql in statements:
                    self._on_sqlite[sql].append(report.nodeid)

    def pytest_sessionfinish(self, session):
        if self._untried():
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        for sql, tests in self._untried().items():
            terminalreporter.line(f"NEVER RUN ON POSTGRESQL: {sql}\nMark a test `both_databases`, such as {tests[0]}")

    def _untried(self):
        return {sql: tests for sql, tests in self._on_sqlite.items() if sql not in self._on_postgres}
