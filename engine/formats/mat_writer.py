"""Writing a match that was played here as a `.mat` file, with what is needed to check its dice."""

import unicodedata
from functools import partial
from itertools import zip_longest

from engine.color import ByColor, Color
from engine.dice import commitment, roll
from engine.formats.checking.forfeits import as_resignations
from engine.transcript import Game, Transcript

_NAME_BYTES = 31  # GNU Backgammon cuts a name here, even in the middle of a character.
_SECOND = " (2)"
_LEFT_WIDTH = 28
# Readers split a score line at colons, take a comma to begin a rating, and end a tag at a quotation mark.
_RESERVED = str.maketrans(dict.fromkeys(':,;#"[]\\', " "))


def write_match(
    transcript: Transcript, names: ByColor[str], *, match_id: int, date: str, seed: bytes, salt: int
) -> str:
    """White is the left player, and `date` is YYYY-MM-DD. The text reveals the seed: the match must be over."""
    names = _safe_names(names)
    games, forfeit = as_resignations(transcript, partial(roll, seed, salt))
    tags = {
        "Site": "Discord",
        "Match ID": match_id,
        "Player 1": names.white,
        "Player 2": names.red,
        "EventDate": _safe(date).replace("-", "."),
        "Variation": "Backgammon",
        "Crawford": "On",
        "Commitment": commitment(seed),
        "Seed": seed.hex(),
        "Salt": salt,
        "Rolls": sum(turn.dice is not None for game in games for turn in game.turns),
    }
    lines = [f'; [{name} "{value}"]' for name, value in tags.items()]
    if forfeit:
        lines.append(f'; [Forfeit "{forfeit}"]')
        if len(games) > forfeit.game:
            lines.append("; The games after the forfeit were not played. They only carry the rest of its points.")
    lines += ["", f" {transcript.length} point match"]
    for number, game in enumerate(games, 1):
        left, right = (f"{names[color]} : {game.score[color]}" for color in Color)
        lines += ["", f" Game {number}", f" {left:<30}  {right}", *_rows(game, transcript.length)]
    return "\n".join(lines) + "\n"


def _safe_names(names: ByColor[str]) -> ByColor[str]:
    left, right = _cut(_safe(names.white), _NAME_BYTES) or "Left", _cut(_safe(names.red), _NAME_BYTES) or "Right"
    if left.casefold() == right.casefold():
        right = _cut(right, _NAME_BYTES - len(_SECOND)) + _SECOND
    if left.casefold() == right.casefold():
        right = "Right"
    return ByColor(left, right)


def _safe(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_RESERVED).split())
    return " ".join("".join(character for character in spaced if character.isprintable()).split())


def _cut(name: str, size: int) -> str:
    return name.encode()[:size].decode(errors="ignore").strip()


def _rows(game: Game, length: int) -> list[str]:
    cells = [""] if game.turns and game.turns[0].by is Color.RED else []
    for turn in game.turns:
        if turn.doubled:
            cells.append(f" Doubles => {turn.stakes.cube.value * 2}")
        if turn.taken is not None:
            cells.append(" Takes" if turn.taken else " Drops")
        if turn.dice:
            steps = turn.play.steps if turn.play else ()
            moves = "".join(f" {step.source}/{step.target}{'*' * step.hits}" for step in steps)
            cells.append(f"{max(turn.dice)}{min(turn.dice)}:{moves}")
    result = _result(game, length)
    if game.winner is Color.RED and len(cells) % 2:
        cells, result = [*cells, result], ""
    pairs = zip_longest(cells[::2], cells[1::2], fillvalue="")
    rows = [_row(f"{number})", left, right) for number, (left, right) in enumerate(pairs, 1)]
    if result:
        rows.append(_row("", result, "") if game.winner is Color.WHITE else _row("", "", result))
    return rows


def _row(label: str, left: str, right: str) -> str:
    # The padding stays on a lone left cell: past the end of a short line, GNU Backgammon rereads the line before.
    return f"{label:>4} {left + ' ':<{_LEFT_WIDTH}}{right}"


def _result(game: Game, length: int) -> str:
    if not game.winner:
        return ""
    ending = " and the match" if game.score[game.winner] + game.points >= length else ""
    return f" Wins {game.points} point{'s' * (game.points != 1)}{ending}"
