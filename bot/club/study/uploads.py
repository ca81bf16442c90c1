"""Reviews of match files. They touch no rating and no record."""

import asyncio
from dataclasses import replace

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
from engine.formats.mat import MatchFile, read_match
from engine.transcript import Game, Turn

KEPT_SECONDS = 7 * 24 * 3600
_SAVE_EVERY_TURNS = 200


async def receive(club: Club, member: Member, content: bytes) -> int:
    """Check that the file is a match, and keep it."""
    if club.coach.unavailable:
        raise Refusal(club.coach.unavailable)
    await asyncio.to_thread(read_match, content)
    async with club.db.transaction() as tx:
        player = await players.enrol(tx, member)
        return await uploads.keep(tx, member.guild_id, player.id, content, club.now() + KEPT_SECONDS)


async def review(club: Club, member: Member, upload_id: int, progress: Progress) -> Reviewed:
    player = await players.find(club.db, member.guild_id, member.user_id)
    upload = await uploads.get(club.db, upload_id, player.id) if player else None
    if not upload:
        raise Refusal("I no longer have that file. Send it again with `/review`.")
    file = await asyncio.to_thread(read_match, upload.content)
    findings = await _analyse(club, member, upload, file.transcript.turns, progress)
    return await _permitted(club, file, await asyncio.to_thread(list, map(TurnAnalysis.from_json, findings)))


async def expire(club: Club) -> None:
    if await uploads.any_expired(club.db, club.now()):
        async with club.db.transaction() as tx:
            await uploads.delete_expired(tx, club.now())


async def _analyse(club: Club, member: Member, upload: Upload, turns: list[Turn], progress: Progress) -> list[str]:
    # An upgrade may read the same file as fewer turns; the findings then belong to no turn.
    findings = upload.findings if len(upload.findings) <= len(turns) else []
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
    for number, game in enumerate(file.transcript.games, 1):
        graded = zip(game.turns, remaining, strict=False)
        allowed = [(turn, finding) for turn, finding in graded if not await fair_play.is_locked(club, turn.position)]
        if len(allowed) < len(game.turns):
            remarks.append(f"Part of game {number} is left out for now: its position is in play in a rated match.")
        games.append(replace(game, turns=tuple(turn for turn, _ in allowed)))
        kept += [finding for _, finding in allowed]
    remarks += [f"Line {note.line}: {note.text}." for note in file.notes]
    if not kept:
        raise Refusal(" ".join(["That file has no turn that I can review.", *remarks[:3]]))
    transcript = replace(file.transcript, games=tuple(games))
    return Reviewed(file.names, transcript, review_file(transcript, kept, cube_limit=file.cube_limit), remarks)
