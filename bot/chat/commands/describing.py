"""What Discord shows of the commands, in every language. Their names and those of their options stay in English."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands

from bot.chat.transport.outgoing.wording import LONGEST_CHOICE
from bot.language.spoken import ENGLISH, code_for, first_spoken
from engine.text import Text, Words

Method = TypeVar("Method")

_LONGEST_MENU_ENTRY = 32


def translatable(words: Words) -> app_commands.locale_str:
    return app_commands.locale_str(ENGLISH.word(words), words=words)


def describe(**options: Text) -> Callable[[Method], Method]:
    return app_commands.describe(**{name: translatable(text) for name, text in options.items()})


def choices(**options: Mapping[str, Words]) -> Callable[[Method], Method]:
    """For each option, its values with their labels."""
    return app_commands.choices(
        **{
            name: [app_commands.Choice(name=translatable(label), value=value) for value, label in labels.items()]
            for name, labels in options.items()
        }
    )


class Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        """None for what is too long, since Discord would then refuse every command."""
        if "words" not in string.extras or not code_for(locale.value):
            return None
        text = first_spoken(locale.value).word(string.extras["words"])
        most = _LONGEST_MENU_ENTRY if isinstance(context.data, app_commands.ContextMenu) else LONGEST_CHOICE
        return text if text != string.message and len(text) <= most else None
