"""Leaving a match before one's own first play. It is free, but not so often that opening rolls could be picked."""

from bot.club.errors import Refusal
from bot.model.matches import MatchRecord
from bot.store.database import Reader, Transaction
from bot.store.tables import call_offs
from engine.actions import Abort, Action, OfferResignation, ResignMatch, TimeOut, Win
from engine.color import Color
from engine.errors import IllegalAction
from engine.match import Match
from engine.rules import apply
from engine.text import (
    Typed,
    plural,
    say,
)

A_DAY = 3
_DAY = 24 * 3600


async def left(db: Reader, record: MatchRecord, color: Color, now: float) -> int | None:
    """How many more that side may call off. None where they are not counted."""
    if not _is_counted(record):
        return None
    return max(A_DAY - await call_offs.count_since(db, record.players[color].id, now - _DAY), 0)


async def as_allowed(db: Reader, record: MatchRecord, action: Action, now: float) -> Action:
    """What giving up comes to, while either player has yet to play."""
    if isinstance(action, Abort | TimeOut | ResignMatch | OfferResignation) and not record.state.has_played(action.by):
        action = await _leaving(db, record, action, now)
    if isinstance(action, OfferResignation) and _would_begin_unseen_game(record.state, action):
        raise Refusal(say("You can concede a game once your opponent has played. Until then, only the whole match."))
    return action


def resignable(state: Match, color: Color) -> list[Win]:
    """The kinds of game that `color` can give up just now, without being refused. A 1-point match has only itself."""

    def is_allowed(offer: OfferResignation) -> bool:
        try:
            apply(state, offer)
        except IllegalAction:
            return False
        return not _would_begin_unseen_game(state, offer)

    kinds = [win for win in Win if win <= state.most_to_lose(color) and state.length > 1]
    return [win for win in kinds if is_allowed(OfferResignation(color, win))]


async def note(tx: Transaction, record: MatchRecord, action: Action, now: float) -> None:
    """For a match that has ended without a result."""
    if isinstance(action, Abort | TimeOut) and _is_counted(record):
        await call_offs.add(tx, record.home_id, record.players[action.by].id, now, now - _DAY)


async def _leaving(
    db: Reader, record: MatchRecord, action: Abort | TimeOut | ResignMatch | OfferResignation, now: float
) -> Action:
    is_free = await left(db, record, action.by, now) != 0
    if isinstance(action, TimeOut):
        return TimeOut(action.by, always_loses=not is_free)
    if isinstance(action, Abort) and not is_free:
        raise Refusal(
            plural(
                "You have called off {count} rated match in 24 hours, so leaving is now a loss. See {resign}.",
                "You have called off {count} rated matches in 24 hours, so leaving is now a loss. See {resign}.",
                A_DAY,
                resign=Typed("/resign"),
            )
        )
    return Abort(action.by) if is_free else action


def _would_begin_unseen_game(state: Match, offer: OfferResignation) -> bool:
    """The largest offer needs no answer, and in a second game an absent opponent would lose on time."""
    other = offer.by.opponent
    most = state.most_to_lose(offer.by)
    return not state.has_played(other) and offer.win >= most and state.cube.value * most < state.away(other)


def _is_counted(record: MatchRecord) -> bool:
    """In a tournament, leaving is a walkover, which is its own price."""
    return record.terms.rated and record.start is not None and not record.tournament_id
