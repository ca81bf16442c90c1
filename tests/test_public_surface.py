"""What is listed in public-surface.txt is promised for good. Add lines to it; never remove one."""

import argparse
import inspect
import re
from pathlib import Path

import discord

import engine
from bot import cli
from bot.app import create_bot
from bot.chat.messages import routes
from bot.chat.transport.routing import Route
from bot.settings import Settings
from tests.support.data import DATA

ROOT = Path(__file__).parents[1]
WIRING = ("home", "shards")
"""Settings that are public only as environment variables."""
ROUTES = {name: route for name, route in vars(routes).items() if isinstance(route, Route)}


def discord_surface():
    for command in create_bot(Settings()).tree.walk_commands():
        yield f"discord /{command.qualified_name}"
        for option in getattr(command, "parameters", ()):
            prefix = f"discord /{command.qualified_name} {option.name}"
            yield f"{prefix} {option.type.name} {'required' if option.required else 'optional'}"
            yield from (f"{prefix}={choice.value}" for choice in option.choices)
    for menu in create_bot(Settings()).tree.get_commands(type=discord.AppCommandType.user):
        yield f"discord menu {menu.name}"
    for constant, route in ROUTES.items():
        numbers = route.signature.parameters.values()
        yield f"button {route.name}" + "".join(":*" if each.kind is each.VAR_POSITIONAL else ":n" for each in numbers)
        yield f"route {route.name} means {constant}({', '.join(each.name for each in numbers)})"


def shell_surface(parser, prefix="shell backgammon"):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield f"{prefix} {name}"
                yield from shell_surface(command, f"{prefix} {name}")
        elif not isinstance(action, argparse._HelpAction):
            yield from (f"{prefix} {word}" for word in action.option_strings or [action.metavar])


def settings():
    return set(re.findall(r'"((?:BACKGAMMON|DISCORD)_[A-Z_]+)"', (ROOT / "bot/settings.py").read_text("utf-8")))


def surface():
    return {
        *discord_surface(),
        *shell_surface(cli.build_parser()),
        *(f"setting {name}" for name in settings()),
        *(f"python engine.{name}" for name in engine.__all__),
        *(f"python Settings({name})" for name in inspect.signature(Settings).parameters if name not in WIRING),
    }


def test_the_public_surface_is_the_one_that_is_promised():
    promised = set((DATA / "public-surface.txt").read_text("utf-8").splitlines())
    kept = surface() | {each.replace(" optional", " required") for each in surface()}
    assert promised - kept == set(), "a promise is broken"
    unlisted = {each for each in surface() - promised if " language=" not in each}  # A new language is one file.
    assert unlisted == set(), "list these, or keep them private"


def test_every_route_has_a_handler_that_takes_its_numbers_in_their_order():
    buttons = create_bot(Settings()).dispatcher.buttons
    assert sorted(buttons) == sorted(route.name for route in ROUTES.values())
    for route in ROUTES.values():
        _reply, *taken = inspect.signature(buttons[route.name][1]).parameters
        given = list(route.signature.parameters)
        # A handler that also serves a command names the match as its option does, and may take further options.
        assert [{"match": "match_id"}.get(name, name.lstrip("_")) for name in taken[: len(given)]] == given


def test_routes_are_made_in_their_table_alone():
    makers = [
        path.name for path in (ROOT / "bot").rglob("*.py") if re.search(r"\b(Route|Target)\(", path.read_text("utf-8"))
    ]
    assert sorted(makers) == ["routes.py", "routing.py"]


def test_the_docs_cover_every_command_and_setting():
    docs = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    commands = [f"/{each.qualified_name}" for each in create_bot(Settings()).tree.walk_commands()]
    assert [name for name in (*commands, *settings()) if f"`{name}" not in docs] == []


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
