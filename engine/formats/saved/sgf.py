"""GNU Backgammon's `.sgf`: a tree for each game, whose root has the score, the rules and the result."""

import re
from collections.abc import Iterator, Sequence

from engine.color import ByColor, Color
from engine.dice import Dice
from engine.formats.errors import UnreadableMatch, damaged, too_much
from engine.formats.layout import ANOTHER_MATCH, Layout
from engine.formats.limits import MAX_ACTIONS, MAX_LINE_CHARACTERS
from engine.formats.saved.scribe import AUTOMATIC_DOUBLE, Rules, Scribe, board_of
from engine.formats.saved.sgf_trees import KIND, Node, main_lines, unescaped
from engine.formats.saved.starts import variation_of
from engine.position import BAR, OFF

_START = re.compile(r"(?m)^[ \t]*+(\(\s*+;\s*+[A-Z][A-Za-z]{0,29}\s*+\[)")
_MOST_TITLE_CHARACTERS = 2000
_BACKGAMMON = "6"
_PLAYERS = {"W": Color.WHITE, "B": Color.RED}
_ROLL = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,15})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,6})?")


def start_of_sgf(text: str) -> int | None:
    """Where the first game begins, if the text is SGF. Other text may stand above it."""
    found = _START.search(text, 0, _MOST_TITLE_CHARACTERS + len(text) - len(text.lstrip()))
    return found.start(1) if found else None


def read_sgf(text: str, start: int) -> Layout:
    games = list(_games(text, start))
    first = games[0][0]
    if first.first("GM") != _BACKGAMMON:
        raise UnreadableMatch(f"that {KIND} file holds another game than backgammon")
    length, rules = _match_info(first).get("length", 0), _rules(first)
    scribe = Scribe(KIND)
    for number, nodes in enumerate(games):
        root, info = nodes[0], _match_info(nodes[0])
        scribe.line = root.line
        if number and (info.get("length", 0) != length or info.get("game") == 0):
            scribe.remark(ANOTHER_MATCH)
            break
        scribe.begin_game(_score(root))
        _play(scribe, nodes, rules.variation)
        if result := _RESULT.match(root.first("RE").upper()):
            scribe.line = root.line
            scribe.win(_PLAYERS[result[1]], int(result[2] or 0))
    names = (unescaped(first.first(name)[:MAX_LINE_CHARACTERS]) for name in ("PW", "PB"))
    return scribe.layout(length, ByColor(*names), rules)


def _games(text: str, start: int) -> Iterator[list[Node]]:
    nodes: list[Node] = []
    for count, node in enumerate(main_lines(text, start)):
        if count > MAX_ACTIONS:
            raise too_much(KIND, f"{MAX_ACTIONS:,} actions")
        if node.begins_game and nodes:
            yield nodes
            nodes = []
        nodes.append(node)
    yield nodes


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
    named = root.first("RU")[:MAX_LINE_CHARACTERS].lower().replace(" ", "").split(":")
    if any(name.startswith("hypergammon") for name in named):
        raise UnreadableMatch(f"that {KIND} file holds Hypergammon, and only backgammon and Nackgammon can be read")
    score = _score(root)
    is_at_match_point = bool(score and _match_info(root).get("length", 0) - 1 in score.both)
    return Rules(
        "crawfordgame" in named or ("crawford" in named and not is_at_match_point),
        "jacoby" in named,
        cube_limit=1 if "nocube" in named else None,
        variation="nackgammon" if "nackgammon" in named else "backgammon",
    )


def _play(scribe: Scribe, nodes: Sequence[Node], variation: str) -> None:
    on_roll, has_begun = Color.WHITE, False
    rolled: tuple[Color, Dice] | None = None  # Dice that were set, and have not been played.
    for node in nodes:
        scribe.line = node.line
        on_roll = _PLAYERS.get(node.first("PL").upper(), on_roll)
        if node.properties.keys() & {"AE", "AW", "AB"}:
            board = _board(node, rolled[0] if rolled else on_roll)
            if board and rolled and rolled[0] is not on_roll:
                scribe.illegal_play(*rolled, board)  # This is how an import keeps one.
            elif has_begun or not board or variation_of(board) != variation:
                scribe.set_up()
            rolled = None
        if node.first("CV") not in ("", "1") or node.first("CP") not in ("", "c"):
            scribe.set_up(AUTOMATIC_DOUBLE)
        if dice := _ROLL.fullmatch(node.first("DI")):
            rolled = on_roll, (int(dice[1]), int(dice[2]))
        for name, by in _PLAYERS.items():
            if name in node.properties:
                _act(scribe, by, "".join(node.first(name)[:MAX_LINE_CHARACTERS].lower().split()))
                on_roll, has_begun, rolled = by.opponent, True, None
    if rolled:
        scribe.roll(*rolled)


def _act(scribe: Scribe, by: Color, action: str) -> None:
    if roll := _ROLL.fullmatch(action):
        points = [_point(letter, by) for letter in roll[3]]
        scribe.roll(by, (int(roll[1]), int(roll[2])), zip(points[::2], points[1::2], strict=True))
    elif action == "double":
        scribe.double(by)
    elif action in ("take", "drop"):
        scribe.answer(by, takes=action == "take")
    else:
        scribe.unreadable()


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
