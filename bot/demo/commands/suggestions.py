"""What to offer for a command that is half typed: commands, then options, then their values."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.demo.commands.catalogue import Choice, Command, Kind, Option
from bot.demo.commands.command_line import command_in, unfilled
from engine.text import Words

AskBot = Callable[[Command, Option, str], Awaitable[list[Choice]]]
"""The bot's own suggestions for what is typed so far."""


@dataclass(frozen=True)
class Suggestion:
    label: str
    detail: str
    line: str
    """What the whole line becomes."""
    needs_file: bool = False
    """The file's name is then added to the line."""


@dataclass(frozen=True)
class Offer:
    suggestions: list[Suggestion] = field(default_factory=list)
    hint: Words = ""
    completes_name: bool = False
    """The line names no command yet, so Enter should pick one."""


async def suggest(line: str, commands: Sequence[Command], ask_bot: AskBot) -> Offer:
    found = command_in(line, commands)
    if not found or not (found[1] or line[-1].isspace()):
        return Offer(_commands(line, commands), completes_name=not found)
    command, pieces = found
    free, last = unfilled(command, pieces), pieces[-1] if pieces and pieces[-1].end == len(line) else None
    before, typed = (line[: last.start], last.text) if last else (line, "")
    if last and not last.option:
        values = [each for option in free for each in _values(option, _matching(option, typed), before, option.name)]
        return Offer([*_names(free, before, typed), *values], _hint(command))

    option = last.option if last else next((each for each in free if each.is_required), None)
    suggestions = []
    if option:
        choices = await ask_bot(command, option, typed) if option.bot_suggests else _matching(option, typed)
        suggestions = _names([option], before, "") if option.kind is Kind.FILE else _values(option, choices, before)
    if not last or (typed and last.option and last.option.kind is Kind.TEXT):
        word = re.split(r"\s", line)[-1]
        suggestions += _names(free, line.removesuffix(word), word)
    return Offer([each for each in suggestions if each.line != line or each.needs_file], _hint(command, option))


def _commands(line: str, commands: Sequence[Command]) -> list[Suggestion]:
    typed = " ".join(line.strip().removeprefix("/").lower().split())
    found = sorted((each for each in commands if typed in each.name), key=lambda each: not each.name.startswith(typed))
    return [Suggestion(f"/{each.name}", each.description, _opening(each)) for each in found]


def _opening(command: Command) -> str:
    required = [f"{each.name}:" for each in command.options if each.is_required]
    return f"/{command.name} {''.join(required[:1])}"


def _names(options: Sequence[Option], before: str, typed: str) -> list[Suggestion]:
    return [
        Suggestion(each.name, each.description, f"{before}{each.name}:", each.kind is Kind.FILE)
        for each in options
        if each.name.startswith(typed.lower())
    ]


def _matching(option: Option, typed: str) -> list[Choice]:
    return [each for each in option.choices if typed.lower() in f"{each.text}\n{each.label}".lower()]


def _values(option: Option, choices: Sequence[Choice], before: str, detail: str = "") -> list[Suggestion]:
    return [Suggestion(each.label, detail, f"{before}{option.name}:{each.text} ") for each in choices]


def _hint(command: Command, option: Option | None = None) -> str:
    return f"{option.name}: {option.description}" if option else f"/{command.name}: {command.description}"
