"""The news that is owed to a server's channels, with what it takes to word it."""

from dataclasses import dataclass

from bot.club.context import Club
from bot.model.matches import MatchRecord
from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.results import Result
from bot.model.standings import Season, SeasonRecord
from bot.model.tournaments import Tournament
from bot.store.database import Reader
from bot.store.tables import matches, notices, players
from bot.store.tables.events import tournaments
from bot.store.tables.ratings import results, seasons


@dataclass(frozen=True, slots=True)
class Bulletin:
    notice: Notice
    subject: Tournament | SeasonRecord | tuple[MatchRecord, Result] | None
    """As it stands now. A match comes with its winner's result."""
    players: list[Player]


async def servers_owed(club: Club) -> list[int]:
    return await notices.servers_owed(club.db, club.shards)


async def next_in(club: Club, home_id: int) -> Notice | None:
    return await notices.next_in(club.db, home_id)


async def new_champion(club: Club, notice: Notice) -> Player | None:
    """Whom it would crown, unless they have had that title before."""
    event = await tournaments.get(club.db, notice.subject_id) if notice.news in (News.ENDED, News.CORRECTED) else None
    return event.champion if event and event.champion_id not in notice.player_ids else None


async def take(club: Club, notice: Notice) -> Bulletin:
    """For posting. Whatever changes after this gets a notice of its own."""
    async with club.db.transaction() as tx:
        await notices.set_tried(tx, notice.id)
        named = [player for key in notice.player_ids if (player := await players.get(tx, key))]
        return Bulletin(notice, await _subject(tx, notice), named)


async def told(club: Club, notice: Notice) -> None:
    async with club.db.transaction() as tx:
        await notices.delete(tx, notice.id)


async def _subject(db: Reader, notice: Notice) -> Tournament | SeasonRecord | tuple[MatchRecord, Result] | None:
    if notice.news is News.RECROWNED:
        return await seasons.get(db, Season(notice.home_id, notice.subject_id))
    if notice.news is News.RESULT_CHANGED:
        record = await matches.get(db, notice.subject_id)
        return (record, (await results.of_match(db, record.id))[0]) if record else None
    return await tournaments.get(db, notice.subject_id)
