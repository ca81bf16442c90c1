"""Reading a command that is typed in one line, with its options named or in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bot.demo.commands.catalogue import Choice, Command, Kind, Option
from bot.demo.errors import PageRefusal
from engine.text import Number, Text, plural, say

Upload = tuple[str, bytes]
"""A file's name and content."""

_WORD = re.compile(r"\S+")
_NAME = re.compile(r"([a-z_]+):\s*", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?!\S)")
_QUOTED = re.compile(r'["“]([^"”]*)["”](?!\S)')


@dataclass(frozen=True)
class Piece:
    """The stretch of a line that gives one option."""

    option: Option | None
    """None if it fits no option."""
    text: str
    start: int
    end: int


def read(line: str, commands: Sequence[Command], upload: Upload | None = None) -> tuple[Command, dict[str, object]]:
    """The command and its options' values, or a PageRefusal that says what to change."""
    if not (found := command_in(line, commands)):
        raise PageRefusal(_no_such_command(line, commands))
    command, pieces = found
    values: dict[str, object] = {}
    for piece in pieces:
        if not piece.option:
            raise PageRefusal(_no_such_option(command, piece.text, unfilled(command, pieces)))
        if piece.option.name in values:
            # Translators: {option} is the name of a command's option, such as "length".
            raise PageRefusal(say("Give {option} only once.", option=piece.option.name))
        values[piece.option.name] = _value(piece.option, piece.text, upload)
    for option in unfilled(command, pieces):
        if option.is_required:
            raise PageRefusal(
                say(
                    "{command} needs a value for {option}: {description}.",
                    command=f"/{command.name}",
                    option=option.name,
                    description=option.description,
                )
            )
    return command, values


def command_in(line: str, commands: Sequence[Command]) -> tuple[Command, list[Piece]] | None:
    for command in commands:
        if name := re.match(r"\s*/\s*" + r"\s+".join(command.name.split()) + r"(?!\S)", line, re.IGNORECASE):
            return command, list(_pieces(command, line, name.end()))
    return None


def unfilled(command: Command, pieces: Sequence[Piece]) -> list[Option]:
    return [option for option in command.options if all(each.option is not option for each in pieces)]


def _pieces(command: Command, line: str, at: int) -> Iterator[Piece]:
    by_name, pieces = {each.name: each for each in command.options}, list[Piece]()
    while word := _WORD.search(line, at):
        at, name = word.start(), _NAME.match(line, word.start())
        if name and (option := by_name.get(name[1].lower())):
            at = name.end()
        else:
            option = _next_in_order(unfilled(command, pieces), line, at)
            if name and len(by_name) > 1:  # More likely a misspelt name than a value.
                option = None
        text, at = _stretch(command, option, line, at)
        pieces.append(Piece(option, text, word.start(), at))
        yield pieces[-1]


def _next_in_order(options: Sequence[Option], line: str, at: int) -> Option | None:
    """The first that can take what stands there. Free text could take any slip, so it gets only its exact place."""
    if options and options[0].kind is Kind.TEXT:
        return options[0]
    is_number = _NUMBER.match(line, at)
    return next(
        (each for each in options if _choice_at(each, line, at) or (each.kind is Kind.NUMBER and is_number)), None
    )


def _stretch(command: Command, option: Option | None, line: str, at: int) -> tuple[str, int]:
    """A value's text, and where it ends. Unless its option says otherwise, it runs up to the next option's name."""
    if quoted := _QUOTED.match(line, at):
        return quoted[1], quoted.end()
    if option and (chosen := _choice_at(option, line, at)):
        return line[at : chosen[1]], chosen[1]
    if option and option.kind is Kind.NUMBER and (number := _NUMBER.match(line, at)):
        return number[0], number.end()
    names = (re.compile(rf"(?<!\S){each.name}:", re.IGNORECASE).search(line, at) for each in command.options)
    end = min((each.start() for each in names if each), default=len(line))
    return line[at:end].strip(), end


def _choice_at(option: Option, line: str, at: int) -> tuple[Choice, int] | None:
    """The longest that is written there, and where it ends."""
    found = (
        (choice, written.end())
        for choice in option.choices
        for spelling in choice.spellings
        if (written := re.compile(re.escape(spelling) + r"(?!\S)", re.IGNORECASE).match(line, at))
    )
    return max(found, key=lambda each: each[1], default=None)


def _value(option: Option, text: str, upload: Upload | None) -> object:
    match option.kind:
        case Kind.CHOICE if (chosen := _choice_at(option, text, 0)) and chosen[1] == len(text):
            return chosen[0].value
        case Kind.NUMBER if _NUMBER.fullmatch(text) and _is_in_range(option, int(text)):
            return int(text)
        case Kind.TEXT if text and _is_in_range(option, len(text)):
            return text
        case Kind.FILE if upload:
            return upload
    raise PageRefusal(_expectation(option))


def _is_in_range(option: Option, size: int) -> bool:
    return (option.least is None or size >= option.least) and (option.most is None or size <= option.most)


def _expectation(option: Option) -> Text:
    name = option.name
    match option.kind:
        case Kind.CHOICE:
            values = ", ".join(each.text for each in option.choices)
            # Translators: {option} is the name of a command's option, such as "length".
            return say("For {option}, give one of these: {values}.", option=name, values=values)
        case Kind.NUMBER if option.least is not None and option.most is not None:
            least, most = Number(option.least), Number(option.most)
            return say("For {option}, give a whole number from {least} to {most}.", option=name, least=least, most=most)
        case Kind.NUMBER:
            return say("For {option}, give a whole number.", option=name)
        case Kind.TEXT if option.most:
            return plural(
                "For {option}, give a text of {least} to {count} character.",
                "For {option}, give a text of {least} to {count} characters.",
                int(option.most),
                option=name,
                least=Number(option.least or 1),
            )
        case Kind.TEXT:
            return say("Write a value after {option}, or leave that option out.", option=name)
        case Kind.FILE:
            return say("To send a file, pick {option} from the suggestions.", option=name)


def _no_such_command(line: str, commands: Sequence[Command]) -> Text:
    words, names = line.strip()[1:].lower().split(), [each.name for each in commands]
    if not words:
        return say("Pick a command, or type its name after the slash.")
    guesses = get_close_matches(" ".join(words[:2]), names, 1, 0.8) or get_close_matches(words[0], names, 1, 0.7)
    if within := [f"/{each}" for each in names if each.startswith(f"{words[0]} ")]:
        return say("Choose one of these: {commands}.", commands=", ".join(within))
    typed = f"/{words[0][:32]}"
    if guesses:
        return say("There is no command {typed}. Did you mean {guess}?", typed=typed, guess=f"/{guesses[0]}")
    return say("This member has no command {typed}. Type / alone to see those that they have.", typed=typed)


def _no_such_option(command: Command, text: str, options: Sequence[Option]) -> Text:
    name, typed = f"/{command.name}", text[:40]
    if not options:
        return say("{command} has no use for “{typed}”. Take that out.", command=name, typed=typed)
    if text.startswith("@"):
        return say("There is no member “{typed}” to name here. Pick one from the suggestions.", typed=typed)
    return say(
        "“{typed}” fits no option of {command}. "
        "Write an option's name, a colon and its value. These options are left: {options}.",
        typed=typed,
        command=name,
        options=", ".join(each.name for each in options),
    )
