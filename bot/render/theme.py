"""The colours of the board."""

from dataclasses import astuple, dataclass
from enum import Enum
from functools import cache

from bot.render.palette import BLACK, WHITE, Palette, Rgb
from engine.color import ByColor, Color


@dataclass(frozen=True, slots=True)
class SideColors:
    """For one player's checkers, dice and score."""

    face: Rgb
    shade: Rgb
    gleam: Rgb
    edge: Rgb
    ink: Rgb


@dataclass(frozen=True, slots=True)
class TableColors:
    frame: Rgb
    trim: Rgb
    bar: Rgb
    tray: Rgb
    well: Rgb
    felt: Rgb
    odd_point: Rgb
    even_point: Rgb
    label: Rgb
    quiet_label: Rgb
    tray_label: Rgb
    accent: Rgb
    hit: Rgb


class Theme(Enum):
    """A cheap cache key for everything that depends on the colours."""

    CLASSIC = "classic"
    HIGH_CONTRAST = "high contrast"

    @property
    def table(self) -> TableColors:
        return _TABLES[self]

    def side(self, color: Color) -> SideColors:
        return _SIDES[self][color]


@cache
def palette_of(theme: Theme) -> Palette:
    groups = (theme.table, theme.side(Color.WHITE), theme.side(Color.RED))
    return Palette(color for group in groups for color in astuple(group))


_SOOT: Rgb = (24, 17, 15)
_IVORY: Rgb = (248, 241, 224)

_TABLES = {
    Theme.CLASSIC: TableColors(
        frame=(58, 39, 31),
        trim=(150, 112, 68),
        bar=(84, 57, 42),
        tray=(14, 56, 53),
        well=_SOOT,
        felt=(25, 84, 76),
        odd_point=(14, 56, 53),
        even_point=(186, 162, 116),
        label=_IVORY,
        quiet_label=(208, 186, 150),
        tray_label=_IVORY,
        accent=(255, 200, 48),
        hit=(255, 128, 24),
    ),
    Theme.HIGH_CONTRAST: TableColors(
        frame=BLACK,
        trim=(200, 208, 216),
        bar=(126, 148, 172),
        tray=(126, 148, 172),
        well=BLACK,
        felt=(126, 148, 172),
        odd_point=(84, 106, 136),
        even_point=(176, 194, 212),
        label=WHITE,
        quiet_label=WHITE,
        tray_label=BLACK,
        accent=(255, 232, 0),
        hit=(255, 128, 24),
    ),
}

_SIDES = {
    Theme.CLASSIC: ByColor(
        white=SideColors(face=_IVORY, shade=(208, 194, 166), gleam=WHITE, edge=(58, 39, 31), ink=_SOOT),
        red=SideColors(face=(198, 44, 48), shade=(146, 26, 36), gleam=(236, 100, 92), edge=(70, 12, 18), ink=WHITE),
    ),
    Theme.HIGH_CONTRAST: ByColor(
        white=SideColors(face=WHITE, shade=(200, 208, 216), gleam=WHITE, edge=BLACK, ink=BLACK),
        red=SideColors(face=(128, 0, 20), shade=(84, 0, 14), gleam=(226, 70, 80), edge=BLACK, ink=WHITE),
    ),
}
