"""Limits on one member, set above any honest use."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.club.errors import Refusal
from bot.model.players import Player
from bot.store.database import Reader
from bot.store.tables import matches
from engine.text import (
    Typed,
    plural,
    say,
)

OPEN_CHALLENGES = 10
LIVE_MATCHES = 30
HEAVY_COMMANDS_A_MINUTE = 30
_UNRATED = Typed("rated:False")


async def has_room(db: Reader, player: Player) -> bool:
    return len(await matches.live_of(db, player.id)) < LIVE_MATCHES


async def check_room(db: Reader, player: Player, *, is_caller: bool = True) -> None:
    if await has_room(db, player):
        return
    if is_caller:
        raise Refusal(
            plural(
                "You have {count} match in progress here, which is the limit. Finish one first.",
                "You have {count} matches in progress here, which is the limit. Finish one first.",
                LIVE_MATCHES,
            )
        )
    raise Refusal(
        plural(
            "The challenger has {count} match in progress here, which is the limit. Try again later.",
            "The challenger has {count} matches in progress here, which is the limit. Try again later.",
            LIVE_MATCHES,
        )
    )


def check_not_excluded(player: Player, opponent: Player | None = None) -> None:
    if player.is_excluded:
        raise Refusal(
            say(
                "A moderator has excluded you from rated matches and events here. You can still play with {option}.",
                option=_UNRATED,
            )
        )
    if opponent and opponent.is_excluded:
        raise Refusal(
            say("That member cannot play rated matches here. You can challenge them with {option}.", option=_UNRATED)
        )


class Throttle:
    """Counts the commands that draw pictures on demand or ask the evaluator. A restart forgets, harmlessly."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._uses: dict[int, deque[float]] = {}
        self._busy: set[int] = set()

    def spend(self, user_id: int) -> None:
        now, uses = self._now(), self._uses.setdefault(user_id, deque(maxlen=HEAVY_COMMANDS_A_MINUTE))
        if len(uses) == HEAVY_COMMANDS_A_MINUTE and now < uses[0] + 60:
            raise Refusal(
                plural(
                    "You have asked me for {count} thing in a minute, which is the limit. "
                    "Wait a minute, then try again. You can still move in your matches.",
                    "You have asked me for {count} things in a minute, which is the limit. "
                    "Wait a minute, then try again. You can still move in your matches.",
                    HEAVY_COMMANDS_A_MINUTE,
                )
            )
        uses.append(now)

    @contextmanager
    def one_at_a_time(self, user_id: int) -> Iterator[None]:
        """For reviewing a file, which can take minutes."""
        if user_id in self._busy:
            raise Refusal(say("I am still analysing your last file. Send this one when that is done."))
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.discard(user_id)

    def forget_idle(self) -> None:
        self._uses = {user_id: uses for user_id, uses in self._uses.items() if uses[-1] + 60 > self._now()}
