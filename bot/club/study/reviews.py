"""Reviews of finished matches."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Self

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.study import analysis
from bot.coach.analysis import TurnAnalysis
from bot.coach.review import Review, review
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.store.tables import matches, players
from bot.store.tables.ratings import results
from engine.color import ByColor, Color
from engine.text import Typed, Words, say
from engine.transcript import Transcript

Progress = Callable[[int], Awaitable[None]]
"""Told, now and then, how many turns are left to analyse."""


@dataclass(frozen=True, slots=True)
class Reviewed:
    names: ByColor[Words]
    transcript: Transcript
    review: Review
    remarks: Sequence[Words] = ()
    """What could not be taken at face value in a file."""
    computer: Color | None = None
    """The side that it played. Its turns are shown in the member's numbers."""

    @classmethod
    def of(cls, record: MatchRecord, transcript: Transcript, findings: Sequence[TurnAnalysis]) -> Self:
        computer = Color.RED if record.against_computer else None
        names = ByColor(record.players.white.called, record.players.red.called)
        return cls(names, transcript, review(transcript, findings), computer=computer)


async def finished_match(
    club: Club, member: Member, channel_id: int, match_id: int | None, *, even_unplayed: bool = False
) -> MatchRecord:
    """The match with that number, or else the last one played in a server's channel, or else the member's last."""
    own = (await players.in_sight(club.db, member)).values()
    if not match_id and member.home.place(channel_id).takes_unprompted_posts:
        match_id = await matches.last_finished_in(club.db, channel_id)
    if not match_id and (lasts := [last for player in own if (last := await results.last_of(club.db, player.id))]):
        match_id = max(lasts, key=lambda each: (each.finished_at, each.match_id)).match_id
    if not match_id:
        raise Refusal(say("You have no finished match to show yet. A match can be looked into once it is over."))
    record = await matches.get(club.db, match_id)
    if not record or set(own).isdisjoint(record.players.both):
        record = await seats.numbered(club, member, channel_id, match_id)
    if not record.state.is_over:
        raise Refusal(say("That match is still in progress. It can be looked into once it is over."))
    if record.is_reported:
        raise Refusal(
            # Translators: {option} is the name of the command's option, in which a match's number is given.
            say(
                "Match {number} was played elsewhere, so I have only its result. Name another {option}.",
                number=record.id,
                option=Typed("match"),
            )
        )
    if not (record.state.has_begun or (even_unplayed and record.start)):
        raise Refusal(say("That match ended before its first play, so there is nothing to show."))
    return record


async def of_match(club: Club, record: MatchRecord, member: Member, progress: Progress) -> Reviewed:
    """Whatever the background has not analysed yet is analysed now."""
    while left := await analysis.analyse_batch(club, record.id, member):
        await progress(left)
    transcript, findings = await analysis.with_findings(club, record)
    return Reviewed.of(record, transcript, findings)
