"""The bot's commands as a member's Discord knows them: their options, and the values that each takes."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from discord import AppCommandOptionType as OptionType

from bot.demo.chats import Chat, Json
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


@dataclass(frozen=True)
class Commands:
    """From what the bot registered, for a Discord that is set to `locale`."""

    stage: Stage
    room: Room
    locale: str

    def named(self, names: Collection[str]) -> list[Command]:
        """In alphabetical order."""
        return [
            Command(name, self._localised(each, "description"), tuple(map(self._option, each.get("options", ()))))
            for name, each in sorted(self.stage.chats.slash_commands.items())
            if name in names
        ]

    def _localised(self, registered: Json, field: str) -> str:
        return str((registered.get(f"{field}_localizations") or {}).get(self.locale, registered[field]))

    def _option(self, option: Json) -> Option:
        choices = self._choices(option)
        return Option(
            option["name"],
            self._localised(option, "description"),
            Kind.CHOICE if choices else _KINDS[OptionType(option["type"])],
            option.get("required", False),
            choices,
            option.get("min_value", option.get("min_length")),
            option.get("max_value", option.get("max_length")),
            option.get("autocomplete", False),
        )

    def _choices(self, option: Json) -> tuple[Choice, ...]:
        stage, room = self.stage, self.room
        match OptionType(option["type"]):
            case OptionType.boolean:
                return _TRUTHS
            case OptionType.user:
                people = room.people if isinstance(room, Chat) else (*stage.members, *stage.regulars)
                return tuple(_mentioned(each, "@", each.name) for each in people)
            case OptionType.role:
                return tuple(_mentioned(each, "@", name.lstrip("@")) for name, each in stage.guild.roles.items())
            case OptionType.channel:
                return (_mentioned(stage.channel, "#", stage.channel.name or ""),)
        return tuple(
            Choice(each["value"], str(each["value"]), self._localised(each, "name"), (each["name"],))
            for each in option.get("choices", ())
        )


def _mentioned(value: object, sign: str, name: str) -> Choice:
    return Choice(value, sign + name, sign + name, (name,))
