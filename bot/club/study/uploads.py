"""Reviews of match files. They touch no rating and no record."""

import asyncio
from dataclasses import replace
from functools import lru_cache

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import fair_play
from bot.club.study.reviews import Progress, Reviewed
from bot.coach.analysis import TurnAnalysis
from bot.coach.outside import review_file
from bot.model.players import Member
from bot.model.uploads import Upload
from bot.store.tables import players
from bot.store.tables.study import uploads
from engine.formats import packing
from engine.formats.files import layout_of
from engine.formats.mat import MatchFile, check, read_match
from engine.transcript import Game, Turn

KEPT_SECONDS = 7 * 24 * 3600
_SAVE_EVERY_TURNS = 200
_OPEN_FILES = 8
"""Each page of a review needs its file again."""


async def receive(club: Club, member: Member, content: bytes) -> int:
    """Check that the file is a match, and keep what it says of the play."""
    if club.coach.unavailable:
        raise Refusal(club.coach.unavailable)
    packed = await asyncio.to_thread(_packed, content)
    async with club.db.transaction() as tx:
        player = await players.enrol(tx, member)
        return await uploads.keep(tx, member.guild_id, player.id, packed, club.now() + KEPT_SECONDS)


async def review(club: Club, member: Member, upload_id: int, progress: Progress) -> Reviewed:
    player = await players.find(club.db, member.guild_id, member.user_id)
    upload = await uploads.get(club.db, upload_id, player.id) if player else None
    if not upload:
        raise Refusal("I no longer have that file. Send it again with `/review`.")
    file = await asyncio.to_thread(_opened, upload.content)
    findings = await _analyse(club, member, upload, file.transcript.turns, progress)
    return await _permitted(club, file, await asyncio.to_thread(list, map(TurnAnalysis.from_json, findings)))


async def expire(club: Club) -> None:
    if await uploads.any_expired(club.db, club.now()):
        async with club.db.transaction() as tx:
            await uploads.delete_expired(tx, club.now())


def _packed(content: bytes) -> bytes:
    packed = packing.pack(layout_of(content))
    _opened(packed)
    return packed


@lru_cache(maxsize=_OPEN_FILES)
def _opened(stored: bytes) -> MatchFile:
    """Uploads that an earlier release stored are the files themselves."""
    return check(packing.unpack(stored)) if packing.is_packed(stored) else read_match(stored)


async def _analyse(club: Club, member: Member, upload: Upload, turns: list[Turn], progress: Progress) -> list[str]:
    # An upgrade may read the same file as other turns, to which the findings do not belong. A file that is not packed
    # may have gained turns anywhere, so its findings count only if they are all there.
    done = len(upload.findings)
    is_begun = done < len(turns) and not done % _SAVE_EVERY_TURNS and packing.is_packed(upload.content)
    findings = upload.findings if is_begun or done == len(turns) else []
    for turn in turns[len(findings) :]:
        await progress(len(turns) - len(findings))
        findings.append((await club.coach.analyse(turn, member=member.user_id)).to_json())
        if len(findings) == len(turns) or len(findings) % _SAVE_EVERY_TURNS == 0:
            async with club.db.transaction() as tx:
                await uploads.set_findings(tx, upload.id, findings)
    return findings


async def _permitted(club: Club, file: MatchFile, findings: list[TurnAnalysis]) -> Reviewed:
    """Without the turns whose positions are locked just now."""
    games: list[Game] = []
    kept: list[TurnAnalysis] = []
    remarks, remaining = [], iter(findings)
    locked = await fair_play.locked_among(club, (turn.position for turn in file.transcript.turns))
    for number, game in enumerate(file.transcript.games, 1):
        graded = zip(game.turns, remaining, strict=False)
        allowed = [(turn, finding) for turn, finding in graded if turn.position not in locked]
        if len(allowed) < len(game.turns):
            remarks.append(f"Part of game {number} is left out for now: its position is in play in a rated match.")
        games.append(replace(game, turns=tuple(turn for turn, _ in allowed)))
        kept += [finding for _, finding in allowed]
    remarks += [f"{note.place}: {note.text}." for note in file.notes]
    if not kept:
        raise Refusal(" ".join(["That file has no turn that I can review.", *remarks[:3]]))
    transcript = replace(file.transcript, games=tuple(games))
    return Reviewed(file.names, transcript, review_file(transcript, kept, cube_limit=file.cube_limit), remarks)
