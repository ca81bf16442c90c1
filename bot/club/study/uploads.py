"""Reviews of match files. They touch no rating and no record."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from weakref import WeakValueDictionary

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.limits import Throttle
from bot.club.study import moments
from bot.club.study.fair_play import Watch
from bot.club.study.moments import Moment
from bot.club.study.reviews import Progress, Reviewed
from bot.coach.analysis import TurnAnalysis
from bot.coach.outside import review_file
from bot.model.players import Member
from bot.model.study.uploads import Upload
from bot.store.tables import players
from bot.store.tables.study import uploads
from engine.formats import packing
from engine.formats.files import contents_of
from engine.formats.mat import MatchFile, check, read_match
from engine.formats.positions.setups import Setup
from engine.position import Position
from engine.text import Joined, Typed, Words, plural, say
from engine.transcript import Game, Turn

KEPT_SECONDS = 7 * 24 * 3600
MAX_TURNS = 4000
"""In one file, and in all the open files together. A long money session has 3,100.

Python's garbage collector goes through all their objects at once, and with more would stall the bot for 100 ms.
"""
_SAVE_EVERY_TURNS = 200
_OPEN_FILES = 32
_GONE = say("I no longer have that file. Send it again with {review}.", review=Typed("/review"))


@dataclass(frozen=True, slots=True)
class Pages:
    """All that a review and its viewer show of a file."""

    reviewed: Reviewed
    moments: Sequence[Moment]


@dataclass(slots=True)
class _OpenFile:
    file: MatchFile
    findings: list[TurnAnalysis]
    watch: Watch
    latest: tuple[set[Position], Pages] | None = None
    """With the positions that were locked then."""


class Files:
    """It keeps the latest files open, so that a button costs little whatever the size of its file."""

    def __init__(self, club: Club, throttle: Throttle) -> None:
        self._club = club
        self._throttle = throttle
        # By content too, since the id of an upload that was deleted can be given to another.
        self._open: OrderedDict[tuple[int, bytes], _OpenFile] = OrderedDict()
        self._opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def receive(
        self, member: Member, download: Callable[[], Awaitable[bytes]], progress: Progress
    ) -> int | Setup:
        """The id under which a match is now kept and analysed. A file of one position gives that, and is not kept."""
        club = self._club
        with self._throttle.one_at_a_time(member.user_id):
            found = await club.coach_in(member.home).work_out(partial(_read, await download()), member=member.user_id)
            if isinstance(found, Setup):
                return found
            if club.coach.unavailable:
                raise Refusal(club.coach.unavailable)
            packed, file = found
            async with club.writing(member.home) as tx:
                player = await players.enrol(tx, member)
                upload_id = await uploads.keep(tx, member.home_id, player.id, packed, club.now() + KEPT_SECONDS)
            await self._load(member, upload_id, player.id, progress, file)
            return upload_id

    async def pages(self, member: Member, upload_id: int, progress: Progress) -> Pages:
        player = await players.find(self._club.db, member.home_id, member.user_id)
        if not player or not (content := await uploads.content_of(self._club.db, upload_id, player.id)):
            raise Refusal(_GONE)
        async with self._opening.setdefault(upload_id, asyncio.Lock()):  # A second tap waits for the first.
            if opened := self._open.get((upload_id, content)):
                self._open.move_to_end((upload_id, content))
            else:
                with self._throttle.one_at_a_time(member.user_id):
                    opened = await self._load(member, upload_id, player.id, progress)
        locked = await opened.watch.locked(self._club)
        if not opened.latest or opened.latest[0] != locked:
            pages = await self._club.coach_in(member.home).work_out(
                partial(_permitted, opened, locked), member=member.user_id
            )
            opened.latest = locked, pages
        return opened.latest[1]

    async def _load(
        self, member: Member, upload_id: int, player_id: int, progress: Progress, file: MatchFile | None = None
    ) -> _OpenFile:
        if not (upload := await uploads.get(self._club.db, upload_id, player_id)):
            raise Refusal(_GONE)
        file = file or await self._club.coach_in(member.home).work_out(
            partial(_unpacked, upload.content), member=member.user_id
        )
        self._open.pop((upload_id, upload.content), None)
        findings = await _analyse(self._club, member, upload, file.transcript.turns, progress)
        self._make_room(len(findings))
        opened = await self._club.coach_in(member.home).work_out(
            partial(_opened, file, findings), member=member.user_id
        )
        self._open[upload_id, upload.content] = opened
        return opened

    def _make_room(self, turns: int) -> None:
        while self._open and (
            len(self._open) >= _OPEN_FILES
            or turns + sum(len(each.findings) for each in self._open.values()) > MAX_TURNS
        ):
            self._open.popitem(last=False)


async def expire(club: Club) -> None:
    if await uploads.any_expired(club.db, club.now()):
        async with club.db.transaction() as tx:
            await uploads.delete_expired(tx, club.now())


def _read(content: bytes) -> tuple[bytes, MatchFile] | Setup:
    contents = contents_of(content)
    if isinstance(contents, Setup):
        return contents
    if sum(bool(cell.dice) for sheet in contents.sheets for cell in sheet.cells) > MAX_TURNS:
        raise Refusal(
            plural(
                "That file has over {count} turn, more than I review at once. Send fewer games at a time.",
                "That file has over {count} turns, more than I review at once. Send fewer games at a time.",
                MAX_TURNS,
            )
        )
    return packing.pack(contents), check(contents)


def _unpacked(stored: bytes) -> MatchFile:
    """Uploads that an earlier release stored are the files themselves."""
    return check(packing.unpack(stored)) if packing.is_packed(stored) else read_match(stored)


def _opened(file: MatchFile, findings: list[str]) -> _OpenFile:
    watch = Watch(turn.position for turn in file.transcript.turns)
    return _OpenFile(file, list(map(TurnAnalysis.from_json, findings)), watch)


async def _analyse(club: Club, member: Member, upload: Upload, turns: list[Turn], progress: Progress) -> list[str]:
    # An upgrade may read the same file as other turns, to which the findings do not belong. A file that is not packed
    # may have gained turns anywhere, so its findings count only if they are all there.
    done = len(upload.findings)
    is_begun = done < len(turns) and not done % _SAVE_EVERY_TURNS and packing.is_packed(upload.content)
    findings = upload.findings if is_begun or done == len(turns) else []
    for turn in turns[len(findings) :]:
        await progress(len(turns) - len(findings))
        findings.append((await club.coach_in(member.home).analyse(turn, member=member.user_id)).to_json())
        if len(findings) == len(turns) or len(findings) % _SAVE_EVERY_TURNS == 0:
            async with club.writing(member.home) as tx:
                await uploads.set_findings(tx, upload.id, findings)
    return findings


def _permitted(opened: _OpenFile, locked: set[Position]) -> Pages:
    """Without the turns whose positions are locked."""
    games: list[Game] = []
    kept: list[TurnAnalysis] = []
    remarks: list[Words] = []
    file, remaining = opened.file, iter(opened.findings)
    for number, game in enumerate(file.transcript.games, 1):
        graded = zip(game.turns, remaining, strict=False)
        allowed = [(turn, finding) for turn, finding in graded if turn.position not in locked]
        if len(allowed) < len(game.turns):
            remarks.append(
                say(
                    "Part of game {number} is left out for now: its position is in play in a rated match.",
                    number=number,
                )
            )
        games.append(replace(game, turns=tuple(turn for turn, _ in allowed)))
        kept += [finding for _, finding in allowed]
    # Translators: only punctuation, as in "Line 12: this game has no result."
    remarks += [say("{place}: {note}.", place=note.place, note=note.text) for note in file.notes]
    if not kept:
        raise Refusal(Joined(" ", (say("That file has no turn that I can review."), *remarks[:3])))
    transcript = replace(file.transcript, games=tuple(games))
    reviewed = Reviewed(file.called, transcript, review_file(transcript, kept, cube_limit=file.cube_limit), remarks)
    return Pages(reviewed, moments.row(reviewed))
