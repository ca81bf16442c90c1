"""Reading what people type on phones into legs: which checker goes where. No rules apply here."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.dice import Dice
from engine.errors import UnreadablePlay
from engine.position import BAR, OFF
from engine.text import listed, plural, say

MAX_CHARACTERS = 200
_EXAMPLES = listed(["24/18 13/11", "bar/22", "6/off"], "or")
# Translators: a move is one checker's, and its points are where it starts and ends. {examples} are in move notation.
_POINT_MISSING = say(
    "a move is missing one of its points: write each move as from/to, like {examples}", examples=_EXAMPLES
)
_MOST_LEGS = 15


class Leg(NamedTuple):
    """One checker from one written point to the next, by one die or several."""

    source: int
    target: int
    starred: bool = False


@dataclass
class _Route:
    points: list[int]
    starred: set[int]
    times: int = 1


_TOKEN = re.compile(
    r"""
      (?P<times>   [(\[]\s*x?\s*\d\s*x?\s*[)\]] | x\s*[1-4](?!\d|\s*/) )
    | (?P<twice>   twice )
    | (?P<number>  \d+ )
    | (?P<bar>     bar | b(?![a-z]) )
    | (?P<off>     off | out | o(?![a-z]) )
    | (?P<join>    /(?:\s*/)* | to )
    | (?P<star>    \* | x | hitting | hits? )
    | (?P<gap>     [\s,;:.&+|!?()\[\]{}、。،؛·•] | and | then | from | the )
    """,
    re.VERBOSE,
)
# Between two moves, this kind of repeat could belong to either, unless it touches the second.
_COUNT = re.compile(r"([2-4])\s*x(?!\s*/)(?P<gap>[\s,;.]|$)?")
# Bold or italic wrapping, as opposed to the star of a hit, which never begins a move.
_EMPHASIS = re.compile(r"(?<![\w*)])(\*{1,3})(?=\w)(.+?)\1(?!\*)(?=[\s,;.!?)\]]|$)", re.DOTALL)
_ANGLES = re.compile(r"\A\s*[<«‹](.*)[>»›][\s.!]*\Z", re.DOTALL)
_PREAMBLE = re.compile(r"\A[\s/#]*(?:move\s+|m(?=[\s\d])\s*)?(?:play\s*:?\s*)?")
_FIBS = re.compile(r"\s*m(?:ove)?[\s\d]")
_ROW_NUMBER = re.compile(r"(?m)^\s*\d{1,3}(?:\)|\.\s)\s*(?=\S+\s*[/:])")
_ROLL = re.compile(r"\A\(?([1-6])\s*[/,]?\s*([1-6])\)?\s*:(?=\s|.*/)", re.DOTALL)
_BARE_ROLL = re.compile(
    r"""\A (?P<word> (?:i\s+)?(?:roll(?:ed|s)?|dice|with)\s*:?\s*(?:an?\s+)? )?
    [(\[]? (?P<first>[1-6]) (?P<between>\s*[/,&]?\s*|\s+and\s+) (?P<second>[1-6]) (?!\d)
    (?: [)\]]\s*[/,;.:]* | [/,;.:]*\s[\s/,;.:]* | [,;] ) \s* (?:(?:i\s+)?(?:play(?:ed|s)?|moved?)\s*:?\s*)?
    (?P<play> \w.* )""",
    re.VERBOSE | re.DOTALL,
)


def with_roll_marked(text: str, dice: Dice) -> str | None:
    """If `text` may begin with a roll that lacks its colon, the same with one. It may equally begin with a move."""
    found = _BARE_ROLL.match(normalized(text))
    if not found:
        return None
    first, second = int(found["first"]), int(found["second"])
    is_a_point = not found["between"] and 10 * first + second <= BAR
    if not found["word"]:
        if sorted((first, second)) != sorted(dice) and (is_a_point or found["between"]):
            return None
        if is_a_point and not re.match(r"\w+/", found["play"]):  # "21 20 18" is one checker's route.
            return None
    return f"{first}{second}: {found['play']}"


def read_legs(text: str, dice: Dice) -> tuple[Dice | None, list[list[Leg]]]:
    """The roll written before the play, if any, and the readings of the play, likeliest first."""
    text = normalized(text)
    roll = None
    if written := _ROLL.match(text):
        roll, text = (int(written[1]), int(written[2])), text[written.end() :]
    else:
        text = re.sub(rf"\A(?:{dice[0]}{dice[1]}|{dice[1]}{dice[0]})\s+(?=\w+/)", "", text)
    readings: list[list[Leg]] = []
    refusals = []
    for counts_lead in (True, False) if "x" in text else (True,):
        try:
            readings += [each for each in _readings(_routes(text, counts_lead=counts_lead)) if each not in readings]
        except UnreadablePlay as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return roll, readings


def _readings(routes: list[_Route]) -> list[list[Leg]]:
    readings = []
    points = [route.points for route in routes]
    if len(points) > 2 and points[-1] == [OFF] and all(len(each) == 1 and each != [OFF] for each in points[:-1]):
        # "4 and 2 off" may bear off a checker from each.
        readings.append(_legs([_Route([*route.points, OFF], set(), route.times) for route in routes[:-1]]))
    routes = _paired(routes)
    readings.append(_legs(routes))
    if len(routes) == 1 and len(routes[0].points) in (4, 6, 8):
        # "24-18-13-11" may be two moves typed with a single separator.
        readings.append(readings[-1][::2])
    return readings


def normalized(text: str) -> str:
    """Lower case and ASCII digits, without formatting, and with `/` for every dash and arrow."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadablePlay(
            plural(
                "that is over {count} character, too long to be a move",
                "that is over {count} characters, too long to be a move",
                MAX_CHARACTERS,
            )
        )
    text = re.sub(r"[²³⁴]", r"(\g<0>)", text.replace("´", ""))
    text = unicodedata.normalize("NFKC", text).casefold()
    text = re.sub(r"```[a-z]*\n", "", text).replace("\\*", "*")
    text = _EMPHASIS.sub(r"\2", "".join(map(_plain, _ANGLES.sub(r"\1", text))))
    text = re.sub(r"(?m)^\s*(?:/+|\*\s)", " ", text)  # A quote mark or a bullet; most are slashes by now.
    if _FIBS.match(text):
        text = re.sub(r"\bh(?:ome)?\b", "off", text)
    return _ROW_NUMBER.sub(" ", _PREAMBLE.sub("", text)).strip()


def is_known_word(word: str) -> bool:
    """Whether a word in lower case has a meaning within a play."""
    return bool(_TOKEN.fullmatch(word))


def _plain(character: str) -> str:
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if category == "Nd":
        return str(int(character))
    if category in ("Cf", "Mn", "Me"):  # Direction marks, joiners, and the frames of keycap emoji.
        return ""
    if category == "Pd" or character in "\\>=−⁄∕›»▶►▸➖ー" or "ARROW" in name:
        return "/"
    if character in "×✕✖х":
        return "x"
    if "ASTERISK" in name or character in "★☆⭐":
        return "*"
    if character in "`_~\"'" or "QUOTATION" in name:
        return " "
    return character


def _routes(text: str, *, counts_lead: bool) -> list[_Route]:
    routes: list[_Route] = []
    joining, times_ahead, at = False, 1, 0
    while at < len(text):
        is_between_moves = not joining and (not routes or len(routes[-1].points) > 1)
        if is_between_moves and (count := _COUNT.match(text, at)):
            if routes and not counts_lead and count["gap"] is not None:
                routes[-1].times *= int(count[1])
            else:
                times_ahead *= int(count[1])
            at = count.end()
            continue
        token = _TOKEN.match(text, at)
        if not token:
            raise UnreadablePlay(
                say("that does not read as a move: write each move as from/to, like {examples}", examples=_EXAMPLES)
            )
        at, kind = token.end(), token.lastgroup
        if kind in ("number", "bar", "off"):
            point = BAR if kind == "bar" else OFF if kind == "off" else int(token[0])
            if point > BAR:
                raise UnreadablePlay(
                    say("points are numbered 1 to 24: write each move as from/to, like {examples}", examples=_EXAMPLES)
                )
            if not joining:
                routes.append(_Route([], set(), times_ahead))
            routes[-1].points.append(point)
            joining, times_ahead = False, 1
        elif kind == "gap":
            continue
        elif not routes or joining:
            raise UnreadablePlay(_POINT_MISSING)
        elif kind == "join":
            joining = True
        elif kind == "star":
            routes[-1].starred.add(routes[-1].points[-1])
        else:
            routes[-1].times = 2 if kind == "twice" else int(re.sub(r"\D", "", token[0]))
    if joining:
        raise UnreadablePlay(
            say("the last move has no destination: write each move as from/to, like {examples}", examples=_EXAMPLES)
        )
    if not routes or times_ahead > 1:
        raise UnreadablePlay(say("no move was given: write each move as from/to, like {examples}", examples=_EXAMPLES))
    return routes


def _paired(routes: list[_Route]) -> list[_Route]:
    """Join points typed with nothing between them: "24 18 13 11" is two moves, and "24 18 16" is one."""
    one_checker = len(routes) in (3, 5) and all(len(route.points) == 1 for route in routes)
    paired: list[_Route] = []
    for route in routes:
        if paired and len(route.points) == 1 and (one_checker or len(paired[-1].points) == 1):
            paired[-1].points += route.points
            paired[-1].starred |= route.starred
            paired[-1].times *= route.times
        else:
            paired.append(route)
    if any(len(route.points) == 1 for route in paired):
        raise UnreadablePlay(_POINT_MISSING)
    return paired


def _legs(routes: list[_Route]) -> list[Leg]:
    if any(not 1 <= route.times <= _MOST_LEGS for route in routes):
        raise UnreadablePlay(say("a move is repeated 2, 3 or 4 times, like 8/5(2)"))
    return [
        Leg(source, target, target in route.starred)
        for route in routes
        for _ in range(route.times)
        for source, target in pairwise(route.points)
    ]
