"""One language: its messages from a `.po` file, and its numbers, lists and dates from Babel."""

import gettext
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from bot.language.entries import fault_of, forms_of
from engine.text import Conjunction, Language, Message, Text

logger = logging.getLogger(__name__)

Key = tuple[str | None, str, str | None]
"""An entry's context, its English, and the plural of that."""


@dataclass(frozen=True, eq=False)
class Catalogue(Language):
    """Whatever it lacks is said in English."""

    code: str
    locale: str
    entries: Mapping[Key, Sequence[str]] = field(default_factory=dict, repr=False)
    form_for: Callable[[int], int] = field(default=lambda count: int(count != 1), repr=False)

    @classmethod
    def read(cls, path: Path) -> "Catalogue":
        """Without its broken entries."""
        with path.open("rb") as file:
            entries = read_po(file, locale=path.stem, abort_invalid=True)
        form_for = gettext.c2py(entries.plural_expr)
        sound = {}
        for each in filter(lambda each: each.id and any(forms_of(each.string)), entries):
            if fault := fault_of(each, form_for):
                logger.warning("%s: %r is said in English, since %s", path.name, each.id, fault)
            else:
                english = forms_of(each.id)
                sound[each.context, english[0], english[1] if each.pluralizable else None] = forms_of(each.string)
        return cls(path.stem, path.stem, sound, form_for)

    def template(self, message: Message) -> str:
        forms = self.entries.get((message.context, message.english, message.plural), ())
        number = self.form_for(message.count) if message.plural else 0
        return forms[number] if number < len(forms) else super().template(message)

    def number(self, value: float, digits: int) -> str:
        return _number(f"{value:.{digits}f}", digits, self.locale)

    def percent(self, share: float, digits: int) -> str:
        locale = Locale.parse(self.locale)
        pattern = locale.percent_formats[None]
        return f"{pattern.prefix[0]}{self.number(100 * share, digits)}{pattern.suffix[0]}"

    def listed(self, items: Sequence[str], conjunction: Conjunction) -> str:
        return format_list(items, "standard" if conjunction == "and" else "or", self.locale)

    def typed(self, text: str) -> str:
        return f"`{text}`"


@lru_cache(maxsize=4096)  # Every board has several, and they recur.
def _number(rounded: str, digits: int, locale: str) -> str:
    return format_decimal(Decimal(rounded), f"0.{'0' * digits}" if digits else "#,##0", locale)


@dataclass(frozen=True)
class Day(Text):
    day: date

    def worded(self, language: Language) -> str:
        return format_skeleton("yMMMd", self.day, locale=language.locale)
