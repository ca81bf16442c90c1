"""Text as a value: what is to be said, and the facts that go into it. It becomes words once its reader is known.

`str(text)` is plain English, and `bot.language` has the other languages.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NoReturn

Conjunction = Literal["and", "or"]


class Language:
    """Plain English, by the standard library alone. Any other language overrides all of it."""

    locale = "en_GB"

    def template(self, message: Message) -> str:
        return message.plural if message.plural and message.count != 1 else message.english

    def number(self, value: float, digits: int) -> str:
        return f"{value:.{digits}f}" if digits else f"{value:,.0f}"

    def percent(self, share: float, digits: int) -> str:
        return f"{share:.{digits}%}"

    def listed(self, items: Sequence[str], conjunction: Conjunction) -> str:
        return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def typed(self, text: str) -> str:
        return text

    def word(self, words: Fact) -> str:
        return str(words) if isinstance(words, (str, int)) else words.worded(self)


PLAIN_ENGLISH = Language()


class Text(ABC):
    @abstractmethod
    def worded(self, language: Language) -> str: ...

    def __str__(self) -> str:
        return self.worded(PLAIN_ENGLISH)

    def __format__(self, _: str) -> NoReturn:
        raise TypeError("an f-string would word this in English: use say, joined or laid_out")


Words = Text | str
"""A `str` is the same in every language: a name, a mention, notation or punctuation."""
Fact = Words | int
"""An `int` is written as bare digits, which suits a point, a score or a match's number."""


@dataclass(frozen=True)
class Message(Text):
    """An entry of the catalogues, with its arguments."""

    english: str
    facts: tuple[tuple[str, Fact], ...] = ()
    context: str | None = None
    plural: str | None = None
    count: int = 1

    def worded(self, language: Language) -> str:
        return language.template(self).format_map({name: language.word(fact) for name, fact in self.facts})


@dataclass(frozen=True)
class Layout(Text):
    pattern: str
    parts: tuple[Fact, ...]

    def worded(self, language: Language) -> str:
        return self.pattern.format(*map(language.word, self.parts))


@dataclass(frozen=True)
class Joined(Text):
    separator: str
    parts: tuple[Fact, ...]

    def worded(self, language: Language) -> str:
        return self.separator.join(map(language.word, self.parts))


@dataclass(frozen=True)
class Listed(Text):
    items: tuple[Fact, ...]
    conjunction: Conjunction

    def worded(self, language: Language) -> str:
        return language.listed([language.word(each) for each in self.items], self.conjunction)


@dataclass(frozen=True)
class Number(Text):
    """A quantity, with the language's own decimal mark. A whole number has its thousands set off."""

    value: float
    digits: int = 0
    signed: bool = False

    def worded(self, language: Language) -> str:
        return _sign(round(self.value, self.digits), self.signed) + language.number(abs(self.value), self.digits)


@dataclass(frozen=True)
class Percent(Text):
    share: float
    """1 is all."""
    digits: int = 0
    signed: bool = False

    def worded(self, language: Language) -> str:
        sign = _sign(round(100 * self.share, self.digits), self.signed)
        return sign + language.percent(abs(self.share), self.digits)


def _sign(value: float, shows_plus: bool) -> str:
    return "−" if value < 0 else "+" * shows_plus


@dataclass(frozen=True)
class Typed(Text):
    """What a member types just as it stands, such as a command. The chat sets it apart. Never a user's own text."""

    text: str

    def worded(self, language: Language) -> str:
        return language.typed(self.text)


@dataclass(frozen=True)
class Computed(Text):
    """For text whose shape depends on its words, as when it is cut to a length."""

    word: Callable[[Language], str]

    def worded(self, language: Language) -> str:
        return self.word(language)


def say(english: str, /, **facts: Fact) -> Text:
    """A whole sentence, label or list item. `english` must be a literal, so that it can be extracted."""
    return Message(english, tuple(facts.items()))


def say_as(context: str, english: str, /, **facts: Fact) -> Text:
    """For English that means two things, which `context` tells apart."""
    return Message(english, tuple(facts.items()), context)


def plural(one: str, other: str, count: int, /, **facts: Fact) -> Text:
    """For a message whose grammar follows a number, which it may show as `{count}`."""
    return Message(one, (("count", Number(count)), *facts.items()), None, other, count)


def laid_out(pattern: str, *parts: Fact) -> Text:
    """`pattern` has a `{}` for each part, and no words: only markup, emoji and punctuation. It must be a literal."""
    return Layout(pattern, parts)


def joined(separator: str, parts: Iterable[Fact | None]) -> Words:
    """Without the parts that are empty or None. With none left, it is empty itself."""
    kept = tuple(each for each in parts if each is not None and each != "")
    return Joined(separator, kept) if kept else ""


def lines(*parts: Words | None) -> Words:
    return joined("\n", parts)


def sentences(*parts: Words | None) -> Words:
    return joined(" ", parts)


def listed(items: Iterable[Fact], conjunction: Conjunction = "and") -> Text:
    return Listed(tuple(items), conjunction)


class Explained(Exception):
    """An error that a player may be told of. `str(error)` is English, and `reason` can be worded for anyone."""

    def __init__(self, *args: Words) -> None:
        """The first is the reason. As with any exception, `args` keeps what it is given, but a `Text` as English."""
        super().__init__(*(str(each) if isinstance(each, Text) else each for each in args))
        self.reason = args[0] if args else ""
