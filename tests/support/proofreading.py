"""Every post that a test of the whole bot sends is also worded in each language, and in a made-up one.

The made-up language has no Latin letters, so any that are left bypassed the catalogue, unless a member brought them.
"""

import re
from dataclasses import dataclass

import discord
import pytest

from bot.app import create_bot
from bot.chat.transport.outgoing import wording
from bot.chat.transport.post import Button
from bot.language import spoken
from bot.language.catalogue import Catalogue
from bot.settings import Settings

_TO_WIDE = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}
_NOT_WORDS = re.compile(
    r"""\ufdd0(?!Former\ member|Computer\ \\\().*?\ufdd2   # a member's own text
    | ```.*?``` | `[^`]*` | https://\S+ | <t:\d+:\w>
    | \bbar/ | /off\b
    | \d\d:\d\d\ [A-Z]+ | \b[A-Z]\w+/[A-Z]\w+   # time zones
    | eXtreme\ Gammon | GNU\ Backgammon""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[A-Za-z]{2,}")
_SAME_EVERYWHERE = {"PR", "XGID", "OGID", "GNU", "ID", "UTC", "CSV", "SGF", "XG", "BGBlitz"}


@dataclass(frozen=True, eq=False)
class Pseudo(Catalogue):
    """English in full-width letters, with Russian lists and dates."""

    code: str = "pseudo"
    locale: str = "ru"

    def template(self, message):
        return re.sub(
            r"\{\w+\}|(.)", lambda each: each[1].translate(_TO_WIDE) if each[1] else each[0], super().template(message)
        )


PSEUDO = Pseudo()


def all_words(form):
    """Of a worded post, piece by piece."""
    labels = [
        label
        for row in form.rows
        for each in row
        for label in ([each.label] if isinstance(each, Button) else [each.placeholder, *each.options.values()])
    ]
    return [form.text, form.footer, form.alt_text, *map(form.language.word, labels)]


def latin_words(text):
    return set(_WORD.findall(_NOT_WORDS.sub(" ", text))) - _SAME_EVERYWHERE


class Proofreader:
    def __init__(self, monkeypatch):
        self.posts, self.used, self._pressed = [], set(), set()
        self.brought = {spoken.own_name(code) for code in spoken.codes()}
        """Members' own text."""
        in_words = self._in_words = wording.in_words
        monkeypatch.setattr(
            wording, "in_words", lambda post, language: self.posts.append(post) or in_words(post, language)
        )

    def watch(self, env):
        emit = env.backend.emit

        def noted(event, payload, *more, **options):
            if event == "INTERACTION_CREATE":
                self._pressed.add(payload.get("message", {}).get("content"))
                self._note(payload["data"], is_suggestion=payload["type"] == 4)
            return emit(event, payload, *more, **options)

        env.backend.emit = noted

    def _note(self, data, *, is_suggestion):
        names, part = [data.get("name") or data["custom_id"].partition(":")[0]], data
        while (options := part.get("options", [])) and "value" not in options[0]:
            names.append((part := options[0])["name"])
        self.brought.update(str(each["value"]) for each in options)
        self.brought.update(each["filename"] for each in data.get("resolved", {}).get("attachments", {}).values())
        if not is_suggestion:
            self.used.add(("/" if "name" in data else "button ") + " ".join(names))

    def faults(self, env):
        members = [member for guild in env.backend.guilds.values() for member in guild.members.values()]
        names = [f"{each.name} {each.global_name}" for each in env.backend.users.values()]
        allowed = set(_WORD.findall(" ".join([*self.brought, *names, *(each.nick or "" for each in members)])))
        found = {}
        for post in self.posts:
            for piece in all_words(self._in_words(post, PSEUDO)):
                # An answer may repeat the message that was pressed, which is worded already.
                echoes = (echo for echo in self._pressed if echo and piece.startswith(echo))
                if left := latin_words(piece.removeprefix(next(echoes, ""))) - allowed:
                    found[f"{sorted(left)} bypassed the catalogue in {piece!r}"] = None
            for language in spoken.every():
                form = self._in_words(post, language)
                found |= {
                    f"in {language.code}, {each} is too long in {form.text[:80]!r}": None for each in form.excesses()
                }
        return list(found)


class Coverage:
    """A plugin, for the process that gathers the results. A whole run must use every command and every button."""

    def __init__(self):
        bot = create_bot(Settings())
        commands = [*bot.tree.walk_commands(), *bot.tree.get_commands(type=discord.AppCommandType.user)]
        self._unused = {f"/{each.qualified_name}" for each in commands if not hasattr(each, "commands")}
        self._unused |= {f"button {name}" for name in bot.dispatcher.buttons}
        self._is_partial = False

    def pytest_runtest_logreport(self, report):
        self._unused.difference_update(dict(report.user_properties).get("used", ()))
        self._is_partial |= report.failed or (report.skipped and "bgsage" in str(report.longrepr))

    def pytest_sessionfinish(self, session):
        if self._unused and not (self._is_partial or session.config.option.collectonly):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if self._unused:
            terminalreporter.line(f"NEVER PROOFREAD, since no test used them: {', '.join(sorted(self._unused))}")
