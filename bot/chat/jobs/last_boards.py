"""The picture on each match's waiting board.

Taking the buttons off a board means sending the whole message again, picture and all: Discord is reported to refuse
an edit that only refers to the old upload. Keeping the picture saves drawing it twice.
"""

from bot.chat.transport.post import Picture
from bot.club.play.boards import Frame

_BUDGET_BYTES = 64_000_000


class LastBoards:
    def __init__(self) -> None:
        self._kept: dict[int, tuple[int, Picture]] = {}
        self._bytes = 0

    def keep(self, frame: Frame, picture: Picture) -> None:
        """The matches that have waited longest make room."""
        self._drop(frame.record.id)
        self._kept[frame.record.id] = frame.seq, picture
        self._bytes += len(picture.png)
        while self._bytes > _BUDGET_BYTES:
            self._drop(next(iter(self._kept)))

    def take(self, frame: Frame) -> Picture | None:
        kept = self._kept.get(frame.record.id)
        if not kept or kept[0] != frame.seq:
            return None
        self._drop(frame.record.id)
        return kept[1]

    def _drop(self, match_id: int) -> tuple[int, Picture] | None:
        kept = self._kept.pop(match_id, None)
        self._bytes -= len(kept[1].png) if kept else 0
        return kept
