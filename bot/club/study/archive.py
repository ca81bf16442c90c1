"""Looking back at finished matches: their files, their turns and their dice."""

from collections import Counter
from datetime import UTC, datetime

from bot.club.context import Club
from bot.club.study.analysis import transcript_of, with_findings
from bot.club.study.reviews import Reviewed
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.store.tables import players
from bot.store.tables.ratings import rolls
from engine.dice import Dice
from engine.formats.mat_writer import write_match
from engine.formats.proof import RollCheck, check_rolls


async def export(club: Club, record: MatchRecord) -> str:
    date = datetime.fromtimestamp(record.started_at, UTC).date().isoformat()
    transcript = await transcript_of(club, record)
    return write_match(transcript, record.names, match_id=record.id, date=date, seed=record.seed, salt=record.salt)


async def replay(club: Club, record: MatchRecord) -> Reviewed:
    """With the mistakes that the coach has found so far: a replay never waits for it."""
    transcript, findings = await with_findings(club, record)
    return Reviewed.of(record, transcript, findings)


async def check_dice(club: Club, record: MatchRecord) -> RollCheck:
    return check_rolls(await transcript_of(club, record), record.seed, record.salt, club.roll)


async def rolls_of(club: Club, member: Member) -> tuple[Counter[Dice], Counter[Dice]]:
    """The member's rolls, and the whole server's."""
    player = await players.find(club.db, member.home_id, member.user_id)
    own = await rolls.of_player(club.db, member.home_id, player.id) if player else Counter()
    return own, await rolls.of_server(club.db, member.home_id)
