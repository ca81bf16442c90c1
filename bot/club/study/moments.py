"""A match as a row of decisions to step through, and what the coach has to say about one."""

from collections import OrderedDict
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from bot.club.context import Club
from bot.club.study import fair_play
from bot.club.study.reviews import Reviewed
from bot.coach.advice import CubeAdvice, RankedPlay
from bot.coach.errors import CoachError
from bot.coach.jargon import Reason
from bot.coach.outside import advise, decision_in, explain
from bot.coach.review import Mistake, MistakeKind
from bot.model.players import Member
from engine.color import Color
from engine.formats.positions.ids import Setup
from engine.plays import Play
from engine.position import Position
from engine.transcript import Turn

Advice = list[RankedPlay] | CubeAdvice

_REMEMBERED = 256


class Part(IntEnum):
    """Of a turn."""

    DOUBLE = 0
    ANSWER = 1
    PLAY = 2


@dataclass(frozen=True, slots=True)
class Moment:
    at: int
    """Its place in the match. Buttons hold it, so it stays the same when analysis adds a missed double before it."""
    game_number: int
    turn_number: int
    """Within its game. Both count from 1."""
    turn: Turn
    mistake: Mistake | None
    computer: Color | None = None

    @property
    def part(self) -> Part:
        return Part(self.at % len(Part))

    @property
    def by(self) -> Color:
        return self.turn.by.opponent if self.part is Part.ANSWER else self.turn.by

    @property
    def is_renumbered(self) -> bool:
        """Whether it is shown in the opponent's numbers, which against the computer are the member's."""
        return self.by is self.computer

    @property
    def play(self) -> Play | None:
        return self.turn.play if self.part is Part.PLAY else None

    @property
    def setup(self) -> Setup:
        return decision_in(self.turn, self.by, is_play=self.part is Part.PLAY)


def place_of_turn(turn_index: int) -> int:
    return turn_index * len(Part)


def place_of(mistake: Mistake) -> int:
    cube_part = Part.DOUBLE if mistake.by is mistake.turn.by else Part.ANSWER
    return place_of_turn(mistake.turn_index) + (Part.PLAY if mistake.kind is MistakeKind.PLAY else cube_part)


async def of(club: Club, reviewed: Reviewed) -> list[Moment]:
    """A position that is locked shows no mistake."""
    return row(reviewed, await fair_play.locked_among(club, (each.turn.position for each in reviewed.review.mistakes)))


def row(reviewed: Reviewed, locked: Container[Position] = ()) -> list[Moment]:
    """Rolling without doubling is a moment only where that was a mistake."""
    mistakes = {place_of(each): each for each in reviewed.review.mistakes if each.turn.position not in locked}
    found = []
    games = enumerate(reviewed.transcript.games, 1)
    turns = ((game_number, *each) for game_number, game in games for each in enumerate(game.turns, 1))
    for index, (game_number, turn_number, turn) in enumerate(turns):
        for part, has_happened in zip(Part, (turn.doubled, turn.taken is not None, turn.dice), strict=True):
            at = place_of_turn(index) + part
            if has_happened or at in mistakes:
                found.append(Moment(at, game_number, turn_number, turn, mistakes.get(at), reviewed.computer))
    return found


async def reason(club: Club, moment: Moment, member: Member) -> Reason:
    """Empty if it was no mistake, or if the coach cannot give one just now."""
    if moment.mistake:
        with suppress(CoachError):
            return await explain(
                club.coach_in(member.home), moment.mistake, member=member.user_id, for_opponent=moment.is_renumbered
            )
    return Reason()


class Adviser:
    """It remembers its latest answers, so that drawing one play after another searches only once."""

    def __init__(self, club: Club, charge: Callable[[int], None]) -> None:
        """`charge` is given the user for whom a search is about to be made, and may refuse."""
        self._club = club
        self._charge = charge
        self._known: OrderedDict[tuple[Setup, Play | None], Advice] = OrderedDict()

    async def on(self, setup: Setup, including: Play | None, member: Member) -> Advice:
        await fair_play.check(self._club, setup.position)
        if (advice := self._known.get((setup, including))) is None:
            self._charge(member.user_id)
            advice = await advise(self._club.coach_in(member.home), setup, including=including, member=member.user_id)
            self._known[setup, including] = advice
            if len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return advice
