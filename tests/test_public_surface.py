"""What is listed in public-surface.txt is promised for good. Add lines to it; never remove one."""

import argparse
import inspect
import re
from pathlib import Path

import engine
from bot import cli
from bot.app import create_bot
from bot.chat.commands import SUBJECTS
from bot.settings import Settings
from tests.support.data import DATA

ROOT = Path(__file__).parents[1]
WIRING = ("home", "shards")
"""Settings that are public only as environment variables."""


def discord_surface():
    for command in create_bot(Settings()).tree.walk_commands():
        yield f"discord /{command.qualified_name}"
        for option in getattr(command, "parameters", ()):
            prefix = f"discord /{command.qualified_name} {option.name}"
            yield f"{prefix} {option.type.name} {'required' if option.required else 'optional'}"
            yield from (f"{prefix}={choice.value}" for choice in option.choices)
    for subject in SUBJECTS:
        for name, handler in subject.buttons.items():
            numbers = list(inspect.signature(handler).parameters.values())[1:]
            yield f"button {name}" + "".join(":*" if each.kind is each.VAR_POSITIONAL else ":n" for each in numbers)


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
    assert promised - surface() == set(), "a promise is broken"
    assert surface() - promised == set(), "list these, or keep them private"


def test_the_docs_cover_every_command_and_setting():
    docs = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    commands = [f"/{each.qualified_name}" for each in create_bot(Settings()).tree.walk_commands()]
    assert [name for name in (*commands, *settings()) if f"`{name}" not in docs] == []


def test_links_between_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
