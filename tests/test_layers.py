"""Imports run one way."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "engine": {"engine"},
    "bot/render": {"engine", "bot.model", "bot.render", "PIL"},
    "bot/store": {"engine", "bot.model", "bot.store", "aiosqlite", "asyncpg", "filelock"},
    "bot/coach": {"engine", "bot.model", "bot.coach", "bgsage", "bgbot_cpp"},
    "bot/club": {"engine", "bot.model", "bot.store", "bot.coach", "bot.club"},
    "bot/chat": {
        "engine",
        "bot.model",
        "bot.store",
        "bot.club",
        "bot.render",
        "bot.coach",
        "bot.chat",
        "discord",
        "aiohttp",
    },
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer(name):
    return ".".join(name.split(".")[: 2 if name.startswith("bot.") else 1])


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(folder):
    for path in (ROOT / folder).rglob("*.py"):
        assert {layer(name) for name in imports(path)} - sys.stdlib_module_names <= MAY_IMPORT[folder], path


def test_the_engine_has_no_clock_randomness_or_files():
    used = {layer(name) for path in (ROOT / "engine").rglob("*.py") for name in imports(path)}
    assert not used & {"time", "datetime", "random", "secrets", "os", "pathlib", "asyncio", "logging"}


def test_chat_takes_only_value_types_from_the_store():
    for path in (ROOT / "bot/chat").rglob("*.py"):
        from_store = [name.rsplit(".", 1)[1] for name in imports(path) if layer(name) == "bot.store"]
        assert all(name[0].isupper() for name in from_store), path
