"""The picture, judged by its pixels. Places are measured here, not asked of the layout."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.render.board.alt_text import describe_board
from bot.render.board.arrows import draw_arrows
from bot.render.board.canvas import Canvas
from bot.render.board.drawing import draw_board
from bot.render.board.layout import Layout
from bot.render.board.scene import BoardStyle, Scene
from bot.render.palette import Rgb
from bot.render.sketch import Box
from bot.render.theme import Theme, palette_of
from engine.board_parts import BoardPart
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.position import BAR, OFF, STARTING_POSITION, Position
from engine.steps import Step, obstacle, take_step

WHITE, RED = Color.WHITE, Color.RED
OPENING = Scene(STARTING_POSITION, WHITE)
STYLES = [BoardStyle(*flags) for flags in product([False, True], repeat=3)]

COLUMNS = [45 + 64 * column + (72 if column >= 6 else 0) for column in range(12)]
TOP, MIDDLE, BOTTOM = 77, 375, 672
BAR_X, PANEL_X = 433, 927
STACK_PITCH = 57


@lru_cache(maxsize=4)
def picture(scene: Scene) -> Image.Image:
    return Image.open(BytesIO(draw_board(scene))).convert("RGB")


def face(color: Color, style: BoardStyle = OPENING.style) -> Rgb:
    return (Theme.HIGH_CONTRAST if style.high_contrast else Theme.CLASSIC).side(color).face


def around(x: int, y: int, radius: int = 22) -> Box:
    return x - radius, y - radius, x + radius, y + radius


def lightness(image: Image.Image, box: Box) -> float:
    return ImageStat.Stat(image.crop(box).convert("L")).mean[0]


def has(image: Image.Image, color: Rgb, box: Box) -> bool:
    return any(found == color for _, found in image.crop(box).getcolors() or [])


def change(before: Scene, after: Scene) -> Box:
    box = ImageChops.difference(picture(before), picture(after)).getbbox()
    assert box is not None
    return box


def inside(inner: Box, outer: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def played(position: Position, *moves: tuple[int, int]) -> Scene:
    steps = []
    for source, die in moves:
        step, position = take_step(position, source, die)
        steps.append(step)
    return Scene(position, WHITE, arrows=tuple(steps))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("viewer", Color)
def test_every_checker_stands_on_its_point(viewer: Color, style: BoardStyle) -> None:
    stacks = {viewer: {24: 1, 17: 2, 13: 3, 7: 4, 1: 5}, viewer.opponent: {22: 5, 14: 1, 6: 2}}
    image = picture(Scene(Position.of(stacks[viewer], stacks[viewer.opponent]), viewer, style=style))
    near = viewer if style.own_side_bottom else WHITE
    for color, point, slot in product(Color, range(1, BAR), range(5)):
        number = point if color is near else BAR - point
        x = COLUMNS[12 - number] if number <= 12 else COLUMNS[number - 13]
        y = BOTTOM - slot * STACK_PITCH if number <= 12 else TOP + slot * STACK_PITCH
        found = image.getpixel((1000 - x if style.home_left else x, y)) == face(color, style)
        assert found == (slot < stacks[color].get(point, 0)), (color, point, slot)


def test_by_default_white_runs_from_top_right_to_bottom_right() -> None:
    for point, place in ((24, (COLUMNS[11], TOP)), (13, (COLUMNS[0], TOP)), (1, (COLUMNS[11], BOTTOM))):
        assert picture(Scene(Position.of({point: 1}, {}), WHITE)).getpixel(place) == face(WHITE)


def test_points_are_numbered_for_the_viewer() -> None:
    white, red = picture(OPENING), picture(replace(OPENING, viewer=RED))
    for x in COLUMNS:
        top, bottom = (x - 30, 3, x + 30, 43), (x - 30, 707, x + 30, 747)
        assert white.crop(top) == red.crop(bottom) != red.crop(top)
    one, twenty_four = around(COLUMNS[11], 727, 20), around(COLUMNS[11], 23, 20)
    assert lightness(white, one) < lightness(white, twenty_four)


def test_only_the_numbers_change_with_the_viewer() -> None:
    field = (0, 46, 1000, 704)
    assert picture(OPENING).crop(field) == picture(replace(OPENING, viewer=RED)).crop(field)


@pytest.mark.parametrize("high_contrast", [False, True])
def test_checkers_differ_in_lightness(high_contrast: bool) -> None:
    image = picture(replace(OPENING, style=BoardStyle(high_contrast=high_contrast)))
    white, red = (lightness(image, around(COLUMNS[11], y, 18)) for y in (TOP, BOTTOM))
    assert white - red > (190 if high_contrast else 130)


def test_a_stack_over_five_shows_its_count() -> None:
    top = around(COLUMNS[6], BOTTOM - 4 * STACK_PITCH, 12)
    crops = [picture(Scene(Position.of({6: count}, {}), WHITE)).crop(top) for count in range(5, 16)]
    assert len({crop.tobytes() for crop in crops}) == len(crops)
    assert [has(crop, Theme.CLASSIC.side(WHITE).ink, (0, 0, 24, 24)) for crop in crops] == [False] + [True] * 10


def test_checkers_on_the_bar_wait_beside_the_board_they_enter() -> None:
    image = picture(Scene(Position.of({BAR: 1}, {BAR: 1}), WHITE))
    assert image.getpixel((BAR_X, 296)) == face(WHITE)
    assert image.getpixel((BAR_X, 454)) == face(RED)


def test_every_count_on_the_bar_looks_different() -> None:
    bar = (BAR_X - 30, 48, BAR_X + 30, 702)
    scenes = [Scene(Position.of({BAR: count}, {}), WHITE) for count in range(16)]
    assert len({picture(scene).crop(bar).tobytes() for scene in scenes}) == len(scenes)


def test_the_tray_fills_as_checkers_are_borne_off() -> None:
    tray = (PANEL_X - 40, 546, PANEL_X + 40, 700)
    levels = [lightness(picture(Scene(Position.of({1: 15 - off}, {}), WHITE)), tray) for off in range(16)]
    assert levels == sorted(set(levels))


@pytest.mark.parametrize("high_contrast", [False, True])
@pytest.mark.parametrize("viewer", Color)
@pytest.mark.parametrize(
    ("dice", "spent", "lit"),
    [
        ((2, 6), (), [True, True]),
        ((2, 6), (6,), [False, True]),
        ((2, 6), (2,), [True, False]),
        ((3, 3), (), [True] * 4),
        ((3, 3), (3, 3, 3), [False, False, False, True]),
    ],
)
def test_spent_dice_are_dimmed(
    dice: tuple[int, int], spent: tuple[int, ...], lit: list[bool], viewer: Color, high_contrast: bool
) -> None:
    style = BoardStyle(high_contrast=high_contrast)
    image = picture(Scene(STARTING_POSITION, viewer, dice=dice, spent=spent, style=style))
    places = [620, 702] if len(lit) == 2 else [538, 620, 702, 784]
    assert [has(image, face(viewer, style), around(x, MIDDLE)) for x in places] == lit


@pytest.mark.parametrize(("owner", "y"), [(None, MIDDLE), (WHITE, BOTTOM), (RED, TOP)])
def test_the_cube_stands_by_its_owner(owner: Color | None, y: int) -> None:
    assert inside(change(OPENING, replace(OPENING, cube=Cube(2, owner))), around(BAR_X, y, 32))


def test_an_offered_cube_leaves_the_bar_for_the_middle_of_the_board() -> None:
    offer = replace(OPENING, cube=Cube(2, RED), doubled=True)
    assert inside(change(OPENING, offer), (469, 335, 853, 415))
    assert picture(offer) != picture(replace(offer, cube=Cube(4, RED)))


@pytest.mark.parametrize(
    ("scene", "region"),
    [
        (replace(OPENING, score=ByColor(3, 0)), (865, 415, 1000, 500)),
        (replace(OPENING, score=ByColor(0, 3)), (865, 250, 1000, 335)),
        (replace(OPENING, length=25), (865, 335, 1000, 415)),
        (replace(OPENING, length=0), (865, 335, 1000, 415)),
        (replace(OPENING, crawford=True), (865, 335, 1000, 415)),
    ],
)
def test_the_panel_shows_the_match(scene: Scene, region: Box) -> None:
    assert inside(change(OPENING, scene), region)


def test_each_side_has_its_own_pip_count() -> None:
    before, after = picture(OPENING), picture(played(STARTING_POSITION, (13, 5)))
    reds, whites = (860, 0, 1000, 44), (860, 706, 1000, 750)
    assert before.crop(reds) == after.crop(reds)
    assert before.crop(whites) != after.crop(whites)


@pytest.mark.parametrize("viewer", Color)
def test_an_arrow_joins_the_points_of_its_step_whoever_looks(viewer: Color) -> None:
    scene = played(STARTING_POSITION, (24, 4))
    if viewer is RED:
        scene = replace(scene, position=scene.position.flipped(), viewer=RED)
    assert inside(change(scene, replace(scene, arrows=())), (COLUMNS[7], 48, COLUMNS[11] + 32, 190))
    image, accent = picture(scene), Theme.CLASSIC.table.accent
    assert has(image, accent, around(COLUMNS[11], TOP + STACK_PITCH, 6))
    assert has(image, accent, around(COLUMNS[7], TOP))


def test_a_hit_is_marked_where_it_happened() -> None:
    hit = played(Position.of({8: 2}, {20: 1}), (8, 3))
    quiet = replace(hit, arrows=(Step(8, 5, 3, False),))
    assert inside(change(hit, quiet), around(COLUMNS[7], BOTTOM, 45))


def test_repeated_steps_between_tall_stacks_each_get_an_arrow() -> None:
    scene = played(Position.of({8: 9, 6: 6}, {}), *[(8, 2)] * 4)
    assert len({draw_board(replace(scene, arrows=scene.arrows[:count])) for count in range(5)}) == 5


def test_every_step_can_be_drawn() -> None:
    theme = Theme.CLASSIC
    blank = Canvas.blank((1000, 750), theme.table.felt, palette_of(theme))
    for source, die in product(range(OFF + 1, BAR + 1), range(1, 7)):
        position = Position.of({source: 1}, {})
        assert obstacle(position, source, die) is None
        scene, canvas = played(position, (source, die)), blank.copy()
        draw_arrows(canvas, theme, Layout.of(scene), scene)
        accent = canvas.palette.index(Image.new("RGB", (1, 1), theme.table.accent)).tobytes()
        assert accent in canvas.image.tobytes()


@pytest.mark.parametrize(
    ("part", "region"),
    [
        (BoardPart.POINT, (COLUMNS[2] - 42, 410, COLUMNS[2] + 42, 750)),
        (BoardPart.PIPS, (850, 0, 1000, 750)),
        (BoardPart.HOME, (455, 410, 865, 750)),
        (BoardPart.SCORE, (850, 235, 1000, 515)),
        (BoardPart.CUBE, around(BAR_X, MIDDLE, 54)),
    ],
)
def test_a_frame_goes_round_the_part_that_is_pointed_out(part: BoardPart, region: Box) -> None:
    assert inside(change(OPENING, replace(OPENING, marked=part)), region)
    assert "rame" in str(describe_board(replace(OPENING, marked=part)))


@pytest.mark.parametrize("home_left", [False, True])
def test_the_path_runs_from_point_24_round_the_far_end_into_the_tray(home_left: bool) -> None:
    image = picture(replace(OPENING, marked=BoardPart.PATH, style=BoardStyle(home_left=home_left)))
    for x, y in ((COLUMNS[11], 218), (COLUMNS[0], MIDDLE), (PANEL_X - 20, 532)):
        assert has(image, Theme.CLASSIC.table.accent, around(1000 - x if home_left else x, y, 8))
    assert not has(image, Theme.CLASSIC.table.accent, around(1000 - COLUMNS[11] if home_left else COLUMNS[11], MIDDLE))


@pytest.mark.parametrize("style", STYLES)
def test_a_crowded_board_is_a_small_png(style: BoardStyle) -> None:
    position = Position.of({BAR: 4, **dict.fromkeys(range(1, 12), 1)}, {BAR: 3, **dict.fromkeys(range(1, 13), 1)})
    scene = played(position, *[(BAR, 6)] * 2, *[(19, 6)] * 2)
    png = draw_board(replace(scene, dice=(5, 5), cube=Cube(16, RED), length=25, style=style))
    image = Image.open(BytesIO(png))
    assert (image.format, image.size) == ("PNG", (1000, 750))
    assert len(png) <= 60_000


def test_threads_draw_what_one_thread_draws() -> None:
    scenes = [
        replace(played(STARTING_POSITION, (24, die)), dice=(die, 1), score=ByColor(die, 9), style=style)
        for style, die in product(STYLES, range(1, 5))
    ]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(draw_board, scenes))
    assert together == [draw_board(scene) for scene in scenes]
