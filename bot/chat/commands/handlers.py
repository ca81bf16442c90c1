"""Marking a method as the handler of a slash command, of an option's suggestions, or of a button."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.chat.transport.reply import Reply
from bot.chat.transport.routing import Route
from engine.text import Text

P = ParamSpec("P")
Subject = TypeVar("Subject")
Method = TypeVar("Method", bound=Callable[..., Awaitable[object]])
Press = Callable[Concatenate[Subject, Reply, P], Awaitable[None]]

_MARKS = "handles"


@dataclass(frozen=True)
class Group:
    name: str
    description: Text
    permissions: discord.Permissions | None = None
    """Whom Discord shows it to, unless a server chooses otherwise."""


@dataclass(frozen=True)
class Slash:
    name: str
    description: Text
    group: Group | None
    is_heavy: bool
    is_anywhere: bool


@dataclass(frozen=True)
class Suggestions:
    option: str
    commands: tuple[str, ...]
    """Each with its group's name, as in `admin void`."""


@dataclass(frozen=True)
class Click:
    route: Route[...]
    is_heavy: bool


@dataclass(frozen=True)
class MemberMenu:
    label: Text


Mark = Slash | Suggestions | Click | MemberMenu


def slash(
    name: str, description: Text, *, group: Group | None = None, heavy: bool = False, anywhere: bool = False
) -> Callable[[Method], Method]:
    """The method takes a Reply and the command's options. A heavy one counts against the member's limit.

    Unless it works `anywhere`, it is offered only in the servers that the bot is in.
    """
    return lambda method: _marked(method, Slash(name, description, group, heavy, anywhere))


def member_menu(label: Text) -> Callable[[Method], Method]:
    """An entry in a member's context menu, anywhere. The method takes a Reply and that member."""
    return lambda method: _marked(method, MemberMenu(label))


def suggests(option: str, *commands: str) -> Callable[[Method], Method]:
    """The method takes the interaction, what is typed and the language, and gives the values on offer by label."""
    return lambda method: _marked(method, Suggestions(option, commands))


def button(route: Route[P], *, heavy: bool = False) -> Callable[[Press[Subject, P]], Press[Subject, P]]:
    """The method takes a Reply and the route's numbers, and trusts none of them."""
    return lambda method: _marked(method, Click(route, heavy))


def handlers_of(subject: object) -> Iterator[tuple[Mark, Callable[..., Any]]]:
    """In the order that they are written."""
    for name, method in vars(type(subject)).items():
        for mark in getattr(method, _MARKS, ()):
            yield mark, getattr(subject, name)


def _marked(method: Method, mark: Mark) -> Method:
    vars(method).setdefault(_MARKS, []).append(mark)
    return method
