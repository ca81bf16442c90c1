"""Offering tournaments and matches by name, wherever an option takes their number."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.commands.callers import asker
from bot.chat.commands.handlers import suggests
from bot.chat.messages.club import choices
from bot.club.context import Club
from bot.club.play import listings
from bot.club.tournaments import organising
from bot.model.matches import Meeting
from bot.model.players import Member
from engine.text import Language

_Interaction = discord.Interaction[Any]


@dataclass(frozen=True)
class NumberSuggestions:
    club: Club

    @suggests("tournament", "result")
    @suggests(
        "number", *(f"tournament {each}" for each in ("show", "play", "start", "extend", "rule", "cancel", "next"))
    )
    async def tournaments(self, interaction: _Interaction, typed: str, language: Language) -> dict[str, int]:
        headings = await organising.headings(self.club, asker(interaction).home_id)
        return _like(typed, {language.word(choices.tournament_label(each)): each.id for each in headings})

    @suggests("match", "admin void")
    async def results(self, interaction: _Interaction, typed: str, language: Language) -> dict[str, int]:
        return await self._matches(listings.with_results, interaction, typed, language)

    @suggests("match", "admin abort")
    async def live_matches(self, interaction: _Interaction, typed: str, language: Language) -> dict[str, int]:
        return await self._matches(listings.in_progress, interaction, typed, language)

    @suggests("match", "review", "replay", "export")
    async def own_matches(self, interaction: _Interaction, typed: str, language: Language) -> dict[str, int]:
        return await self._matches(listings.played_by, interaction, typed, language)

    @suggests("match", "resume")
    async def paused_matches(self, interaction: _Interaction, typed: str, language: Language) -> dict[str, int]:
        return await self._matches(listings.paused_of, interaction, typed, language)

    async def _matches(
        self,
        listing: Callable[[Club, Member], Awaitable[list[Meeting]]],
        interaction: _Interaction,
        typed: str,
        language: Language,
    ) -> dict[str, int]:
        meetings = await listing(self.club, asker(interaction))
        return _like(typed, {language.word(choices.match_label(each)): each.match_id for each in meetings})


def _like(typed: str, numbers: dict[str, int]) -> dict[str, int]:
    """Those whose labels hold every word, and first the one with that very number."""
    found = [each for each in numbers.items() if all(word in each[0].casefold() for word in typed.casefold().split())]
    return dict(sorted(found, key=lambda each: str(each[1]) != typed.strip()))
