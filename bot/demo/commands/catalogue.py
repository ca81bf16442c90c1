"""The bot's commands as a member's Discord knows them: their options, and the values that each takes."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.demo.chats import Chat
from bot.demo.stage import Room, Stage


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    CHOICE = auto()
    FILE = auto()


@dataclass(frozen=True)
class Choice:
    value: object
    text: str
    """How it is written in a command."""
    label: str
    other_spellings: tuple[str, ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.text, self.label, *self.other_spellings


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    kind: Kind
    is_required: bool
    choices: tuple[Choice, ...]
    least: float | None
    most: float | None
    """Of a number, or of a text's length."""
    bot_suggests: bool


@dataclass(frozen=True)
class Command:
    name: str
    """With its group's, as in `admin check`."""
    description: str
    options: tuple[Option, ...]


_KINDS = {OptionType.string: Kind.TEXT, OptionType.integer: Kind.NUMBER, OptionType.attachment: Kind.FILE}
_TRUTHS = Choice(True, "True", "True", ("yes", "on")), Choice(False, "False", "False", ("no", "off"))


def commands_named(stage: Stage, room: Room, names: Collection[str]) -> list[Command]:
    """In alphabetical order."""
    commands = [
        Command(each.qualified_name, each.description, tuple(_option(stage, room, one) for one in each.parameters))
        for each in stage.bot.tree.walk_commands()
        if isinstance(each, app_commands.Command) and each.qualified_name in names
    ]
    return sorted(commands, key=lambda each: each.name)


def _option(stage: Stage, room: Room, parameter: app_commands.Parameter) -> Option:
    choices = _choices(stage, room, parameter)
    return Option(
        parameter.display_name,
        parameter.description,
        Kind.CHOICE if choices else _KINDS[parameter.type],
        parameter.required,
        choices,
        parameter.min_value,
        parameter.max_value,
        parameter.autocomplete,
    )


def _choices(stage: Stage, room: Room, parameter: app_commands.Parameter) -> tuple[Choice, ...]:
    match parameter.type:
        case OptionType.boolean:
            return _TRUTHS
        case OptionType.user:
            people = room.people if isinstance(room, Chat) else (*stage.members, *stage.regulars)
            return tuple(_mentioned(each, "@", each.name) for each in people)
        case OptionType.role:
            return tuple(_mentioned(each, "@", name.lstrip("@")) for name, each in stage.guild.roles.items())
        case OptionType.channel:
            return (_mentioned(stage.channel, "#", stage.channel.name or ""),)
    return tuple(Choice(each.value, str(each.value), each.name) for each in parameter.choices)


def _mentioned(value: object, sign: str, name: str) -> Choice:
    return Choice(value, sign + name, sign + name, (name,))
