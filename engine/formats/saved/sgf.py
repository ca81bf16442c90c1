"""GNU Backgammon's `.sgf`: a tree for each game, whose root has the score, the rules and the result."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice

from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import Dice
from engine.formats.errors import (
    UnreadableMatch,
    another_game,
    damaged,
    too_many_actions,
)
from engine.formats.limits import MAX_ACTIONS, MAX_CUBE
from engine.formats.notes import Oddity
from engine.formats.positions.setups import Setup, checked
from engine.formats.saved.sgf_trees import KIND, Node, main_lines, unescaped
from engine.formats.saved.sheet_builder import Rules, SheetBuilder, board_of
from engine.formats.saved.starts import position_of, variation_of
from engine.formats.written.layout import Layout
from engine.position import BAR, OFF
from engine.stakes import Stakes
from engine.text import say

_START = re.compile(r"(?m)^[ \t]*+(\(\s*+;\s*+[A-Z][A-Za-z]{0,29}\s*+\[)")
_MOST_TITLE_CHARACTERS = 2000
_BACKGAMMON = "6"
_PLAYERS = {"W": Color.WHITE, "B": Color.RED}
_NAMES = frozenset(("GM", "MI", "RU", "RE", "PW", "PB", "PL", "AE", "AW", "AB", "CV", "CP", "DI", *_PLAYERS))
_CUBE_VALUES = {str(2**power): 2**power for power in range(MAX_CUBE.bit_length())}
_MOST_POSITION_NODES = 8
_ROLL = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,15})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,6})?")


def start_of_sgf(text: str) -> int | None:
    """Where the first game begins, if the text is SGF. Other text may stand above it."""
    found = _START.search(text, 0, _MOST_TITLE_CHARACTERS + len(text) - len(text.lstrip()))
    return found.start(1) if found else None


def read_sgf(pieces: Iterable[str], first_line: int) -> Layout | Setup:
    """`pieces` begin where the first game does."""
    nodes = main_lines(pieces, first_line, _NAMES)
    head = list(islice(nodes, _MOST_POSITION_NODES + 1))
    first = head[0]
    if first.first("GM") != _BACKGAMMON:
        raise another_game(KIND)
    length, rules = _match_info(first).get("length", 0), _rules(first)
    if len(head) <= _MOST_POSITION_NODES and (setup := _position(head, length, rules)):
        return setup
    builder = SheetBuilder(KIND)
    for number, (root, game) in enumerate(_games(chain(head, nodes))):
        info, builder.line = _match_info(root), root.line
        if number and (info.get("length", 0) != length or info.get("game") == 0):
            builder.remark(Oddity.ANOTHER_MATCH)
            break
        builder.begin_game(_score(root))
        _play(builder, game, rules.variation)
        if result := _RESULT.match(root.first("RE").upper()):
            builder.line = root.line
            builder.win(_PLAYERS[result[1]], int(result[2] or 0))
    return builder.layout(length, ByColor(unescaped(first.first("PW")), unescaped(first.first("PB"))), rules)


def _games(nodes: Iterable[Node]) -> Iterator[tuple[Node, Iterator[Node]]]:
    """Each game's root, and its nodes from the root on. They are read only as they are asked for."""
    games = count = 0

    def game_of(node: Node) -> int:
        nonlocal games, count
        games, count = games + node.begins_game, count + 1
        if count > MAX_ACTIONS:
            raise too_many_actions()
        return games

    for _, game in groupby(nodes, game_of):
        root = next(game)
        yield root, chain([root], game)  # noqa: B031


def _position(nodes: Sequence[Node], length: int, rules: Rules) -> Setup | None:
    """What "save position" writes: one board that was set up, with no result and at most the action taken there."""
    root = nodes[0]
    said = Node(root.line, {name: values for node in nodes for name, values in node.properties.items()}, True)
    actions = [(by, _action(node, name)) for node in nodes for name, by in _PLAYERS.items() if node.first(name)]
    if root.first("RE") or len(actions) > 1 or sum(node.begins_game for node in nodes) > 1:
        return None
    on_roll, action = actions[0] if actions else (_PLAYERS.get(said.first("PL").upper(), Color.WHITE), "")
    board = _board(said, on_roll)
    if not board or (actions and variation_of(board)):
        return None
    if not next(node for node in nodes if any(map(node.first, ("AE", "DI", *_PLAYERS)))).first("AE"):
        return None  # The board was set after a roll, so it is part of a game.
    if not (value := _CUBE_VALUES.get(said.first("CV") or "1")):
        raise damaged(KIND)
    cube = Cube(value, _PLAYERS.get(said.first("CP").upper()))
    jacoby = rules.jacoby and not length
    stakes = Stakes(length, _score(root) or ByColor(0, 0), cube, crawford=rules.crawford, jacoby=jacoby)
    roll = _ROLL.fullmatch(action or said.first("DI"))
    dice = (int(roll[1]), int(roll[2])) if roll else None
    return checked(Setup(position_of(board), on_roll, stakes, dice, doubled=action == "double"))


def _match_info(root: Node) -> dict[str, int]:
    info = {}
    for value in root.properties.get("MI", []):
        name, _, number = map(str.strip, value.lower().partition(":"))
        if name in ("length", "game", "ws", "bs"):
            if not re.fullmatch(r"[0-9]{1,6}", number):
                raise damaged(KIND)
            info[name] = int(number)
    return info


def _score(root: Node) -> ByColor[int] | None:
    info = _match_info(root)
    return ByColor(info.get("ws", 0), info.get("bs", 0)) if "ws" in info or "bs" in info else None


def _rules(root: Node) -> Rules:
    named = root.first("RU").lower().replace(" ", "").split(":")
    if any(name.startswith("hypergammon") for name in named):
        raise UnreadableMatch(say("that SGF file holds Hypergammon, and only backgammon and Nackgammon can be read"))
    score = _score(root)
    is_at_match_point = bool(score and _match_info(root).get("length", 0) - 1 in score.both)
    return Rules(
        "crawfordgame" in named or ("crawford" in named and not is_at_match_point),
        "jacoby" in named,
        cube_limit=1 if "nocube" in named else None,
        variation="nackgammon" if "nackgammon" in named else "backgammon",
    )


def _play(builder: SheetBuilder, nodes: Iterable[Node], variation: str) -> None:
    on_roll, has_begun = Color.WHITE, False
    rolled: tuple[Color, Dice] | None = None  # Dice that were set, and have not been played.
    for node in nodes:
        builder.line = node.line
        on_roll = _PLAYERS.get(node.first("PL").upper(), on_roll)
        if node.properties.keys() & {"AE", "AW", "AB"}:
            board = _board(node, rolled[0] if rolled else on_roll)
            if board and rolled and rolled[0] is not on_roll:
                builder.illegal_play(*rolled, board)  # This is how an import keeps one.
            elif has_begun or not board or variation_of(board) != variation:
                builder.set_up()
            rolled = None
        # PlayStrategy gives the cube as the game left it in the root, and an empty turn to a player who does not open.
        if not node.begins_game and (node.first("CV") not in ("", "1") or node.first("CP") not in ("", "c")):
            builder.set_cube()
        if dice := _ROLL.fullmatch(node.first("DI")):
            rolled = on_roll, (int(dice[1]), int(dice[2]))
        for name, by in _PLAYERS.items():
            if action := _action(node, name):
                _act(builder, by, action)
                on_roll, has_begun, rolled = by.opponent, True, None
    if rolled:
        builder.roll(*rolled)


def _action(node: Node, name: str) -> str:
    return "".join(node.first(name).lower().split())


def _act(builder: SheetBuilder, by: Color, action: str) -> None:
    if roll := _ROLL.fullmatch(action):
        points = [_point(letter, by) for letter in roll[3]]
        builder.roll(by, (int(roll[1]), int(roll[2])), zip(points[::2], points[1::2], strict=True))
    elif action == "double":
        builder.double(by)
    elif action in ("take", "drop"):
        builder.answer(by, takes=action == "take")
    else:
        builder.unreadable()


def _point(letter: str, by: Color) -> int:
    """The letters run from White's ace point."""
    if letter in "yz":
        return BAR if letter == "y" else OFF
    point = ord(letter) - ord("a") + 1
    return point if by is Color.WHITE else BAR - point


def _board(node: Node, seen_by: Color) -> list[int] | None:
    """None unless the node clears the board and places every checker."""
    sides = {color: [0] * (BAR + 1) for color in Color}
    for name, color in _PLAYERS.items():
        for letter in node.properties.get(f"A{name}", []):
            if not re.fullmatch("[a-z]", letter):
                return None
            sides[color][_point(letter, color)] += 1
    return board_of(sides[seen_by], sides[seen_by.opponent]) if node.first("AE") == "a:y" else None
