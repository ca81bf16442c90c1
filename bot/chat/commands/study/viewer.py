"""The viewer, and its doors: a review, a replay, and a position's analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat.commands.callers import board_style, caller
from bot.chat.commands.describing import describe
from bot.chat.commands.handlers import button, slash
from bot.chat.commands.options import FINISHED_MATCH, Number
from bot.chat.commands.study.progress import AnalysisProgress
from bot.chat.commands.venues import check_member_may_post
from bot.chat.messages import errors, routes
from bot.chat.messages.study import glossary, positions, viewer
from bot.chat.messages.study.cursor import Cursor, Mode
from bot.chat.messages.study.review import review_doors, shared, summary
from bot.chat.transport.post import Button, Post
from bot.chat.transport.reply import Reply
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import archive, fair_play, moments, reviews
from bot.club.study.moments import Adviser, Moment
from bot.club.study.reviews import Reviewed
from bot.club.study.uploads import Files
from bot.coach.jargon import Reason
from bot.model.matches import MatchRecord
from bot.model.players import Member
from engine.color import Color
from engine.formats.limits import MAX_BYTES, MEGABYTE
from engine.formats.positions.ids import Setup
from engine.text import Words, say


@dataclass(frozen=True)
class ViewerCommands:
    club: Club
    files: Files
    adviser: Adviser

    @button(routes.REVIEW, heavy=True)
    @slash("review", say("See the mistakes and the luck in a finished match"), heavy=True, anywhere=True)
    @describe(
        match=FINISHED_MATCH,
        file=say("A match or a position from elsewhere: .xg, .xgp, .bgf, .sgf, .gam, .mat or .txt"),
    )
    async def review(self, reply: Reply, match: Number | None = None, file: discord.Attachment | None = None) -> None:
        progress = AnalysisProgress(reply)
        if not file:
            return await progress.show(
                await self._review(reply, Cursor(False, (await self._finished(reply, match)).id), 0, progress)
            )
        if match:
            raise Refusal(say("Give either a match's number or a file, not both."))
        if file.size > MAX_BYTES:
            raise Refusal(
                say(
                    "That file is over {size} MB, more than any match needs. Send one match.",
                    size=MAX_BYTES // MEGABYTE,
                )
            )
        found = await self.files.receive(caller(reply), partial(reply.requests.by_token, file.read), progress)
        if isinstance(found, Setup):
            return await progress.show(positions.position_post(found, await board_style(self.club, reply)))
        return await progress.show(await self._review(reply, Cursor(True, found), 0, progress))

    @button(routes.REVIEW_PAGE)
    async def turn_page(self, reply: Reply, match_id: int, number: int) -> None:
        progress = AnalysisProgress(reply)
        await progress.replace_clicked(await self._review(reply, Cursor(False, match_id), number, progress))

    @button(routes.FILE_PAGE, heavy=True)
    async def turn_file_page(self, reply: Reply, upload_id: int, number: int) -> None:
        progress = AnalysisProgress(reply)
        await progress.replace_clicked(await self._review(reply, Cursor(True, upload_id), number, progress))

    @button(routes.REPLAY, heavy=True)
    @slash("replay", say("Step through a finished match"), heavy=True, anywhere=True)
    @describe(match=FINISHED_MATCH)
    async def replay(self, reply: Reply, match: Number | None = None) -> None:
        cursor = Cursor(False, (await self._finished(reply, match)).id)
        await reply.whisper(await self._view(reply, cursor, AnalysisProgress(reply)))

    @button(routes.REPLAY_PAGE)
    async def go_to_turn(self, reply: Reply, match_id: int, index: int, _slot: int) -> None:
        await self._move(reply, Cursor(False, match_id, moments.place_of_turn(index)))

    @button(routes.VIEW)
    async def view(
        self, reply: Reply, is_file: int, key: int, at: int, whose: int, flags: int, drawn: int, _slot: int
    ) -> None:
        await self._move(reply, Cursor.read(is_file, key, at, whose, flags, drawn))

    @button(routes.BEST)
    async def best(self, reply: Reply, code: int, may_beaver: int, beavers: int) -> None:
        await reply.whisper(await self._alone(reply, positions.unpack(code, may_beaver, beavers), 0))

    @button(routes.VIEW_POSITION)
    async def draw_play(self, reply: Reply, code: int, may_beaver: int, beavers: int, drawn: int) -> None:
        await reply.edit(await self._alone(reply, positions.unpack(code, may_beaver, beavers), drawn))

    @button(routes.SHARE_REVIEW, heavy=True)
    async def share_review(self, reply: Reply, is_file: int, key: int) -> None:
        reviewed = await self._reviewed(reply, cursor := Cursor(bool(is_file), key), AnalysisProgress(reply))
        await fair_play.check_shareable(self.club, (each.position for each in reviewed.transcript.turns))
        await _share(reply, summary(reviewed, cursor), review_doors(cursor))

    @button(routes.SHARE_VIEW, heavy=True)
    async def share_view(
        self, reply: Reply, is_file: int, key: int, at: int, whose: int, flags: int, drawn: int, _slot: int
    ) -> None:
        cursor = Cursor.read(is_file, key, at, whose, flags, drawn)
        view = await self._look(reply, cursor, AnalysisProgress(reply))
        await fair_play.check_shareable(self.club, [(setup := cursor.among(view.moments).setup).position])
        post = viewer.in_match(view, await board_style(self.club, reply))
        await _share(reply, post, [*positions.position_doors(setup), *review_doors(cursor)])

    @button(routes.SHARE_POSITION, heavy=True)
    async def share_position(self, reply: Reply, code: int, may_beaver: int, beavers: int, drawn: int) -> None:
        post = await self._alone(reply, setup := positions.unpack(code, may_beaver, beavers), drawn)
        await _share(reply, post, positions.position_doors(setup))

    @button(routes.GLOSSARY)
    async def explain_terms(self, reply: Reply, bits: int) -> None:
        await reply.whisper(glossary.meanings(bits))

    async def _finished(self, reply: Reply, match_id: int | None) -> MatchRecord:
        return await reviews.finished_match(self.club, caller(reply), reply.channel_id, match_id)

    async def _reviewed(self, reply: Reply, cursor: Cursor, progress: AnalysisProgress) -> Reviewed:
        if cursor.is_file:
            return (await self.files.pages(caller(reply), cursor.key, progress)).reviewed
        return await reviews.of_match(self.club, await self._finished(reply, cursor.key), caller(reply), progress)

    async def _review(self, reply: Reply, cursor: Cursor, number: int, progress: AnalysisProgress) -> Post:
        """Page 0 is the summary, and the others are the mistakes by size."""
        reviewed = await self._reviewed(reply, cursor, progress)
        if not 0 < number <= len(mistakes := reviewed.review.mistakes):
            return summary(reviewed, cursor)
        cursor = replace(cursor, at=moments.place_of(mistakes[number - 1]), mode=Mode.WORST_FIRST)
        return await self._view(reply, cursor, progress)

    async def _move(self, reply: Reply, cursor: Cursor) -> None:
        progress = AnalysisProgress(reply)
        await progress.replace_clicked(await self._view(reply, cursor, progress))

    async def _view(self, reply: Reply, cursor: Cursor, progress: AnalysisProgress) -> Post:
        return viewer.in_match(await self._look(reply, cursor, progress), await board_style(self.club, reply))

    async def _look(self, reply: Reply, cursor: Cursor, progress: AnalysisProgress) -> viewer.View:
        (reviewed, row, own_side), member = await self._open(reply, cursor, progress), caller(reply)
        if not row:
            raise Refusal(say("That match has no turn to show."))
        moment = cursor.among(row)
        advice, excuse = await self._advice_or_excuse(moment, member) if Mode.ANALYSIS in cursor.mode else (None, "")
        # The analysis, or the further buttons, take the reason's place.
        has_room = Mode.MORE not in cursor.mode and advice is None
        reason = await moments.reason(self.club, moment, member) if has_room else Reason()
        return viewer.View(reviewed, row, cursor, own_side, reason, advice, excuse)

    async def _open(
        self, reply: Reply, cursor: Cursor, progress: AnalysisProgress
    ) -> tuple[Reviewed, Sequence[Moment], Color]:
        """With the member's side, which in a file is the one that bears their name. An onlooker gets White."""
        member = caller(reply)
        if not cursor.is_file:
            record = await self._finished(reply, cursor.key)
            reviewed = await archive.replay(self.club, record)
            return reviewed, await moments.of(self.club, reviewed), record.color_of(member.user_id) or Color.WHITE
        pages = await self.files.pages(member, cursor.key, progress)
        own_names = {member.name.casefold(), reply.interaction.user.name.casefold()}
        own_side = next(
            (each for each in Color if str(pages.reviewed.names[each]).casefold() in own_names), Color.WHITE
        )
        return pages.reviewed, pages.moments, own_side

    async def _advice_or_excuse(self, moment: Moment, member: Member) -> tuple[moments.Advice | None, Words]:
        """Stepping on must not depend on the coach."""
        try:
            return await self.adviser.on(moment.setup, moment.play, member), ""
        except errors.REFUSALS as refusal:
            return None, errors.refusal_text(refusal)

    async def _alone(self, reply: Reply, setup: Setup, drawn: int) -> Post:
        advice = await self.adviser.on(setup, None, caller(reply))
        return viewer.alone(setup, advice, drawn, await board_style(self.club, reply))


async def _share(reply: Reply, post: Post, doors: Sequence[Button]) -> None:
    check_member_may_post(reply)
    await reply.send(shared(post, caller(reply), doors))
