"""Playing the same opponent again."""

from bot.club.errors import AlreadyPlaying
from bot.model.homes import Home
from bot.model.matches import NEITHER, MatchRecord
from bot.model.players import Player
from bot.store.database import Reader
from bot.store.tables import matches
from bot.store.tables.ratings import results
from engine.color import ByColor


async def _under_way(db: Reader, pair: ByColor[Player]) -> MatchRecord | None:
    """A match between the two that they arranged themselves. Without threads, all the levels are one opponent."""
    for each in await matches.live_of(db, pair.white.id):
        is_any_level = pair.red.level and each.against_computer and not each.place.takes_unprompted_posts
        if (pair.red in each.players.both or is_any_level) and not each.tournament_id:
            return each
    return None


async def score_of(db: Reader, home: Home, pair: ByColor[Player], *, is_rematch: bool) -> ByColor[int]:
    """The matches won so far that a new one would add to. Two who keep such a score play one match at a time.

    Without ratings it is all their results. With them it is the run of rematches that ended with their last.
    """
    if home.has_ratings and not is_rematch:
        return NEITHER
    if live := await _under_way(db, pair):
        raise AlreadyPlaying(live)
    if not home.has_ratings:
        return ByColor(*await results.tally(db, pair.white.id, pair.red.id))
    last = await results.last_between(db, pair.white.id, pair.red.id)
    if not last or not (record := await matches.get(db, last.match_id)):
        return NEITHER
    wins = dict(zip((player.id for player in record.players.both), record.series.both, strict=True))
    return ByColor(wins[pair.white.id] + last.won, wins[pair.red.id] + 1 - last.won)
