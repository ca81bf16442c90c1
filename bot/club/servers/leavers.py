"""Members who turn out to have left the server."""

from bot.club.context import Club
from bot.club.fixtures import rounds
from bot.club.standings import leaderboard, seasons
from bot.club.tournaments import rulings
from bot.model.notices import News
from bot.model.players import Player
from bot.model.standings import Season, SeasonRecord
from bot.store.tables import notices
from bot.store.tables.events import tournaments


async def withdraw(club: Club, player: Player, just_won_id: int | None = None) -> None:
    """From every tournament under way, and from the one that was about to crown them."""
    async with club.db.transaction() as tx:
        events = await rulings.withdraw_everywhere(tx, club, player.id)
        won = await tournaments.get(tx, just_won_id) if just_won_id else None
        if won and won.champion_id == player.id and await rounds.is_correctable(tx, won):
            await rulings.withdraw(tx, club, won, player.id)
        await notices.add(tx, *(each.notice(News.LEFT_SERVER, [player]) for each in events))


async def pass_over(club: Club, season: Season, champion: Player) -> SeasonRecord:
    """For a season that has just ended. They leave its table, so that its champion is still at the top."""
    async with club.db.transaction() as tx:
        await leaderboard.unlist(tx, season, champion.id)
        return await seasons.crown(tx, club, season)
