"""A forfeited match in a format that has no forfeits.

Other programs allow a resigned game three times the cube at most, and GNU Backgammon ignores the result of a game
without a roll. So what one game cannot carry goes into further games, each resigned after the opening roll that the
seed would have given it. A tag lets our own reader make one result of them again.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from engine.actions import Win
from engine.color import ByColor, Color
from engine.match import Ending, loss_now
from engine.plays import legal_plays
from engine.position import STARTING_POSITION
from engine.rules import DiceSource
from engine.stakes import Stakes
from engine.transcript import Game, Transcript, Turn

_NOT_FORFEITS = (Ending.BORNE_OFF, Ending.PASSED, Ending.RESIGNED)


@dataclass(frozen=True, slots=True)
class Forfeit:
    game: int
    """Counted from 1."""
    ending: Ending

    @classmethod
    def read(cls, text: str) -> Forfeit | None:
        found = re.fullmatch(r"game ([1-9][0-9]{0,2}), (.*)", text)
        ending = next((each for each in Ending if found and each.value == found[2]), None)
        return cls(int(found[1]), ending) if found and ending else None

    def __str__(self) -> str:
        return f"game {self.game}, {self.ending.value}"


def as_resignations(transcript: Transcript, dice: DiceSource) -> tuple[list[Game], Forfeit | None]:
    """The games to write, and the forfeit that they stand for if there is one."""
    games = list(transcript.games)
    if not games or not (winner := games[-1].winner) or not (ending := games[-1].ending) or ending in _NOT_FORFEITS:
        return games, None
    game = games.pop()
    if decided := _decided_on_the_board(game):
        games.append(decided)
        game = _next_game(games, transcript.length, dice)
    elif game.turns and _would_be_played_out(game.turns[-1]):
        game = replace(game, turns=(*game.turns[:-1], replace(game.turns[-1], dice=None)))
    forfeit = Forfeit(len(games) + 1, ending)
    while (needed := transcript.length - game.score[winner]) > 0:
        cube = game.turns[-1].play_stakes.cube.value if game.turns else 1
        games.append(replace(game, winner=winner, points=cube * min(Win.BACKGAMMON, -(-needed // cube))))
        game = _next_game(games, transcript.length, dice)
    return games, forfeit


def as_forfeit(games: list[Game], forfeit: Forfeit, length: int) -> list[Game]:
    """Undo `as_resignations`, unless the games are not what it writes."""
    conceded, winner = games[forfeit.game - 1 :], games[-1].winner
    if not conceded or not winner or not 0 < length <= _score_after(games[-1])[winner]:
        return games
    if any(game.winner is not winner for game in conceded) or any(len(game.turns) != 1 for game in conceded[1:]):
        return games
    last = replace(conceded[0], points=length - conceded[0].score[winner], ending=forfeit.ending)
    return [*games[: forfeit.game - 1], last]


def _decided_on_the_board(game: Game) -> Game | None:
    """A forfeit between two games is recorded as the end of the earlier one."""
    turn = game.turns[-1] if game.turns else None
    if turn and turn.taken is False:
        return replace(game, winner=turn.by, points=turn.stakes.cube.value)
    if turn and turn.play and not turn.play.result.pips:
        return replace(game, winner=turn.by, points=turn.play_stakes.cube.value * loss_now(turn.play.result.flipped()))
    return None


def _would_be_played_out(turn: Turn) -> bool:
    """Readers fill in a forced play, and one that ends the game would overrule the forfeit."""
    plays = legal_plays(turn.position, turn.dice) if turn.dice and not turn.play else []
    return len(plays) == 1 and not plays[0].result.pips


def _next_game(games: list[Game], length: int, dice: DiceSource) -> Game:
    number = 1
    for game in games:
        number = _past_ties(number, dice) + sum(turn.dice is not None for turn in game.turns)
    white, red = dice(_past_ties(number, dice))
    score = _score_after(games[-1])
    opener = Color.WHITE if white > red else Color.RED
    return Game(score, (Turn(opener, STARTING_POSITION, Stakes(length, score), opening=True, dice=(white, red)),))


def _past_ties(number: int, dice: DiceSource) -> int:
    while len(set(dice(number))) == 1:
        number += 1
    return number


def _score_after(game: Game) -> ByColor[int]:
    return game.score.replacing(game.winner, game.score[game.winner] + game.points) if game.winner else game.score
