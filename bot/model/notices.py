"""News that a channel is owed. It is stored with the change, and worded when it is posted."""

from dataclasses import dataclass
from enum import Enum


class News(Enum):
    # Of a tournament
    ENDED = "ended"
    CORRECTED = "corrected"
    """How it ended has changed. The player is the champion that it had."""
    CANCELLED = "cancelled"
    TOO_FEW = "too few"
    LEFT_OUT = "left out"
    """The players had not checked in at its start."""
    LEFT_SERVER = "left server"
    ROUND = "round"
    """Over the board: a round has been called, its tables have changed, or it is complete."""
    # Of a season
    RECROWNED = "recrowned"
    """The player is the champion that it had."""
    # Of a match
    RESULT_CHANGED = "result changed"
    """The post that gave its result is to be edited."""


@dataclass(frozen=True, slots=True)
class Notice:
    home_id: int
    news: News
    subject_id: int
    """The tournament, the season's number or the match."""
    player_ids: tuple[int, ...] = ()
    id: int = 0
    is_tried: bool = False
    """An attempt to post it has begun, and may have worked."""
