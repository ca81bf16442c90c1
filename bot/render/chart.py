"""Line charts, in the board's colours and legible at a phone's width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.render.palette import Rgb, mix
from bot.render.png import encode_png
from bot.render.text import lettering
from bot.render.theme import Theme
from engine.color import Color
from engine.text import PLAIN_ENGLISH, Fact, Language, Percent, Words, plural, say_as

_WIDTH, _HEIGHT = 1000, 520
_LEFT, _TOP, _RIGHT, _BOTTOM = 120, 84, 968, 456
_SCALE = 2
_LABEL_PX, _GAP = 32, 8
_COLORS = Theme.CLASSIC.table


@dataclass(frozen=True, slots=True)
class Blunder:
    index: int
    """Into the chances."""
    by: Color


class _Chart:
    def __init__(self, title: Words, count: int, low: float, high: float, language: Language) -> None:
        self._language = language
        self._count, self._low, self._high = max(count, 2), low, high
        self.image = Image.new("RGB", (_WIDTH * _SCALE, _HEIGHT * _SCALE), _COLORS.frame)
        self.draw = ImageDraw.Draw(self.image)
        self.draw.rectangle([edge * _SCALE for edge in (_LEFT, _TOP, _RIGHT, _BOTTOM)], _COLORS.felt)
        self.label(title, (_WIDTH / 2 * _SCALE, _TOP / 2 * _SCALE), _WIDTH, _COLORS.label)

    def at(self, index: float, value: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * index / (self._count - 1)
        y = _BOTTOM - (_BOTTOM - _TOP) * (value - self._low) / (self._high - self._low)
        return x * _SCALE, y * _SCALE

    def label(self, text: Fact, centre: tuple[float, float], room_px: float, color: Rgb = _COLORS.quiet_label) -> None:
        sprite = lettering(self._language.word(text), _LABEL_PX * _SCALE, color, (room_px - _GAP) * _SCALE)
        self.image.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)

    def level(self, value: float, text: Fact) -> None:
        left, right = self.at(0, value), self.at(self._count - 1, value)
        self.draw.line([left, right], mix(_COLORS.felt, _COLORS.label, 0.3), 2 * _SCALE)
        self.label(text, (_LEFT / 2 * _SCALE, left[1]), _LEFT)

    def below(self, start: int, end: int, text: Fact) -> None:
        left, right = self.at(start, 0)[0], self.at(end, 0)[0]
        self.label(text, ((left + right) / 2, (_BOTTOM + _HEIGHT) / 2 * _SCALE), (right - left) / _SCALE)

    def line(self, values: Sequence[float], color: Rgb) -> None:
        self.draw.line([self.at(*each) for each in enumerate(values)], color, 5 * _SCALE, joint="curve")

    def dot(self, index: int, value: float, color: Rgb) -> None:
        self.draw.circle(self.at(index, value), 15 * _SCALE, color, _COLORS.well, 3 * _SCALE)

    def png(self) -> bytes:
        return encode_png(self.image.reduce(_SCALE).quantize(128, dither=Image.Dither.NONE))


def draw_chances(
    title: Words,
    chances: Sequence[float],
    blunders: Sequence[Blunder],
    games: Sequence[int],
    language: Language = PLAIN_ENGLISH,
) -> bytes:
    """White's chances after each turn. `games` holds the index at which each game begins."""
    chart = _Chart(title, len(chances), 0, 1, language)
    curve = [chart.at(*each) for each in enumerate(chances)]
    corners = [chart.at(len(chances) - 1, 0), chart.at(0, 0)]
    chart.draw.polygon(curve + corners, mix(_COLORS.felt, _COLORS.label, 0.16))
    for percent in range(0, 101, 25):
        chart.level(percent / 100, Percent(percent / 100))
    spans = list(zip(games, [*games[1:], len(chances) - 1], strict=True))
    for number, (start, end) in enumerate(spans, 1):
        if start:
            chart.draw.line([chart.at(start, 0), chart.at(start, 1)], _COLORS.odd_point, 3 * _SCALE)
        share = (end - start) / max(len(chances) - 1, 1)
        if share > 0.05:
            # Translators: one game of a match. There is room for 11 characters, with 2 digits.
            chart.below(start, end, say_as("on a chart", "Game {number}", number=number) if share > 0.16 else number)
    chart.line(chances, _COLORS.accent)
    for blunder in blunders:
        chart.dot(blunder.index, chances[blunder.index], Theme.CLASSIC.side(blunder.by).face)
    return chart.png()


def draw_ratings(title: Words, ratings: Sequence[float], language: Language = PLAIN_ENGLISH) -> bytes:
    """A rating at the start and after each match."""
    step = next(each for each in (10, 25, 50, 100, 250, 1000) if max(ratings) - min(ratings) <= 4 * each)
    low, high = math.ceil(min(ratings) / step - 1) * step, math.floor(max(ratings) / step + 1) * step
    chart = _Chart(title, len(ratings), low, high, language)
    for rating in range(low, high + 1, step):
        chart.level(rating, rating)
    played = len(ratings) - 1
    # Translators: also drawn under a chart, where there is room for 50 characters.
    chart.below(0, max(played, 1), plural("{count} rated match", "{count} rated matches", played))
    chart.line(ratings, _COLORS.accent)
    chart.dot(played, ratings[-1], _COLORS.accent)
    return chart.png()
