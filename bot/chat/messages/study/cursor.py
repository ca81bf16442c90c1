"""Where the viewer stands in a match, and the buttons that move it. All of it travels in their ids."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntFlag
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from typing import Self

from bot.chat.messages import routes
from bot.chat.messages.words import DISCS
from bot.chat.transport.post import Button, Style
from bot.chat.transport.routing import Target
from bot.club.study.moments import Moment
from engine.color import Color
from engine.text import Words, laid_out, say, say_as

_WHOSE = (None, Color.WHITE, Color.RED)
_PLACE = attrgetter("at")


class Mode(IntFlag):
    PLAIN = 0
    WORST_FIRST = 1
    """Mistakes are stepped through by size, and not in the order that they were made."""
    ANALYSIS = 2
    FLIPPED = 4
    BEST_DRAWN = 8
    """A mistake's picture shows the best play, and not the one that was made."""
    MORE = 16
    """The less used buttons are shown too."""


@dataclass(frozen=True, slots=True)
class Cursor:
    is_file: bool
    key: int
    """The match's id, or the upload's."""
    at: int = 0
    whose: Color | None = None
    """The only side whose decisions are stepped to."""
    mode: Mode = Mode.PLAIN
    drawn: int = 0
    """Which of the ranked plays the picture shows, from 1. Otherwise it shows the one that was made."""

    @classmethod
    def read(cls, is_file: int, key: int, at: int, whose: int, flags: int, drawn: int) -> Self:
        return cls(bool(is_file), key, at, _WHOSE[whose % len(_WHOSE)], Mode(flags & sum(Mode)), drawn)

    def target(self, slot: int = 0) -> Target:
        """`slot` keeps two buttons that lead to the same place apart."""
        return routes.VIEW(
            int(self.is_file), self.key, self.at, _WHOSE.index(self.whose), int(self.mode), self.drawn, slot
        )

    @property
    def summary(self) -> Target:
        return (routes.FILE_PAGE if self.is_file else routes.REVIEW_PAGE)(self.key, 0)

    @property
    def share(self) -> Target:
        return routes.SHARE_VIEW(*self.target().numbers)

    def toggled(self, mode: Mode) -> Self:
        return replace(self, mode=self.mode ^ mode)

    def without(self, mode: Mode) -> Self:
        return replace(self, mode=self.mode & ~mode)

    def among(self, moments: Sequence[Moment]) -> Moment:
        """The one that it points to, or else the nearest after that."""
        return moments[min(bisect_left(moments, self.at, key=_PLACE), len(moments) - 1)]

    def mistakes(self, moments: Sequence[Moment]) -> list[Moment]:
        """In the order that it steps through them."""
        found = [(each.mistake.loss, each) for each in moments if each.mistake and self.stops_at(each)]
        if Mode.WORST_FIRST in self.mode:
            found.sort(key=itemgetter(0), reverse=True)
        return [each for _, each in found]

    def turn_steps(self, moments: Sequence[Moment]) -> list[Button]:
        back, on = _neighbours(moments, self.among(moments), self._is_own)
        by_turn = self.without(Mode.WORST_FIRST)
        return [by_turn._button("◀", back, 2), by_turn._button("▶", on, 3, is_main=by_turn == self)]

    def game_steps(self, moments: Sequence[Moment]) -> list[Button]:
        """From the last game, the step on is to its end."""
        games = (game for _, game in groupby(moments, attrgetter("game_number")))
        starts = [start for game in games for start in islice(filter(self._is_own, game), 1)]
        end = islice(filter(self._is_own, reversed(moments)), 1)
        back, on = _neighbours([*starts, *end], self.among(moments), self._is_own)
        by_turn = self.without(Mode.WORST_FIRST)
        # Translators: a short button, beside an arrow, that steps to the previous or the next game of a match.
        game = say_as("step to", "Game")
        return [by_turn._button(laid_out("⏮ {}", game), back, 1), by_turn._button(laid_out("{} ⏭", game), on, 4)]

    def mistake_steps(self, moments: Sequence[Moment]) -> list[Button]:
        here, is_by_size = self.among(moments), Mode.WORST_FIRST in self.mode
        back, on = _neighbours(moments, here, self.stops_at)
        if is_by_size and self.stops_at(here):
            mistakes = self.mistakes(moments)
            index = index_of(here, mistakes)
            back, _, on = [None, *mistakes, None][index : index + 3]
        # Translators: a button, beside an arrow. Two of them and a third share a phone's row: about 7 letters.
        mistake = say_as("step to", "Mistake")
        return [
            self._button(laid_out("◀ {}", mistake), back, 5),
            self._button(laid_out("{} ▶", mistake), on, 6, is_main=is_by_size),
        ]

    def _is_own(self, moment: Moment) -> bool:
        return not self.whose or moment.by is self.whose

    def stops_at(self, moment: Moment) -> bool:
        """Whether it is among the mistakes that are stepped through."""
        return moment.mistake is not None and self.whose in (None, moment.mistake.by)

    def _button(self, label: Words, moment: Moment | None, slot: int, *, is_main: bool = False) -> Button:
        target = replace(self, at=moment.at if moment else self.at, drawn=0).target(slot)
        return Button(label, target, Style.PRIMARY if is_main else Style.PLAIN, disabled=not moment)

    def whose_button(self, moments: Sequence[Moment]) -> Button:
        """It names the present choice, and goes on to the next. Among the worst mistakes, that starts them again."""
        following = replace(self, whose=_WHOSE[(_WHOSE.index(self.whose) + 1) % len(_WHOSE)])
        if Mode.WORST_FIRST in self.mode and (worst := following.mistakes(moments)):
            following = replace(following, at=worst[0].at, drawn=0)
        if self.whose:
            # Translators: only that side's decisions are shown. {disc} is a white or a red circle.
            return Button(say("Only {disc}", disc=DISCS[self.whose]), following.target(7))
        # Translators: both sides' decisions are shown. {discs} is a white and a red circle.
        return Button(say("Both {discs}", discs="".join(DISCS.values())), following.target(7))


def index_of(moment: Moment, moments: Sequence[Moment]) -> int:
    """By its place, since comparing thousands of whole moments is slow."""
    return list(map(_PLACE, moments)).index(moment.at)


def _neighbours(
    moments: Sequence[Moment], here: Moment, counts: Callable[[Moment], bool]
) -> tuple[Moment | None, Moment | None]:
    before = moments[: bisect_left(moments, here.at, key=_PLACE)]
    after = moments[bisect_right(moments, here.at, key=_PLACE) :]
    return next(filter(counts, reversed(before)), None), next(filter(counts, after), None)
