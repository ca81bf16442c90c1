"""Playing the same opponent again."""

from bot.club.errors import AlreadyPlaying
from bot.model.matches import NEITHER, MatchRecord
from bot.model.players import Player
from bot.store.database import Reader
from bot.store.tables import matches
from bot.store.tables.ratings import results
from engine.color import ByColor


async def under_way(db: Reader, pair: ByColor[Player]) -> MatchRecord | None:
    """A match between the two that they arranged themselves."""
    ids = {player.id for player in pair.both}
    live = await matches.live_of(db, pair.white.id)
    return next(
        (each for each in live if {player.id for player in each.players.both} == ids and not each.tournament_id), None
    )


async def series_of(db: Reader, pair: ByColor[Player]) -> ByColor[int]:
    """The score of the run of rematches that ended with their last result. Refuses while they are playing."""
    if live := await under_way(db, pair):
        raise AlreadyPlaying(live)
    last = await results.last_between(db, pair.white.id, pair.red.id)
    if not last or not (record := await matches.get(db, last.match_id)):
        return NEITHER
    wins = dict(zip((player.id for player in record.players.both), record.series.both, strict=True))
    return ByColor(wins[pair.white.id] + last.won, wins[pair.red.id] + 1 - last.won)
