"""A whole match summed up from the analyses of its turns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from math import inf

from bot.coach.advice import FULL_PLIES, Chances
from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD, Grade, PlayGrade, TurnAnalysis
from bot.model.study.puzzles import CubeChoice
from engine.color import ByColor, Color
from engine.plays import Play
from engine.stakes import Stakes
from engine.transcript import Transcript, Turn

PR_SCALE = 500

_Level = tuple[ByColor[int], int]
"""A score and the cube's value, which together decide what a game is worth."""


class MistakeKind(Enum):
    PLAY = "play"
    MISSED_DOUBLE = "missed double"
    WRONG_DOUBLE = "wrong double"
    WRONG_TAKE = "wrong take"
    """In money play, also a beaver that was wrong or missed."""
    WRONG_PASS = "wrong pass"


_RIGHT_CHOICES = {
    MistakeKind.MISSED_DOUBLE: CubeChoice.DOUBLE,
    MistakeKind.WRONG_DOUBLE: CubeChoice.NO_DOUBLE,
    MistakeKind.WRONG_TAKE: CubeChoice.PASS,
    MistakeKind.WRONG_PASS: CubeChoice.TAKE,
}


@dataclass(frozen=True, slots=True)
class Mistake:
    turn_index: int
    """Into `Transcript.turns`. The chance afterwards is `Review.chances[turn_index + 1]`."""
    game_number: int
    """From 1."""
    turn: Turn
    by: Color
    """For a take or a pass, the opponent of `turn.by`."""
    kind: MistakeKind
    loss: float
    best_play: Play | None = None
    """None for a mistake with the cube."""
    cube_equities: tuple[float, float] | None = None
    """For a mistake with the cube, the equity of `turn.by` for no double and for double and take."""
    cube_chances: Chances | None = None
    """For a mistake with the cube, those of `turn.by`, if they were kept."""
    play_chances: tuple[Chances, Chances] | None = None
    """For a play, the mover's after it and after the best, if they were kept."""

    @property
    def is_blunder(self) -> bool:
        return self.loss >= BLUNDER_THRESHOLD

    @property
    def right_choice(self) -> CubeChoice | None:
        """None for a play. Where beavers are allowed, a take can be wrong without a pass being right."""
        return CubeChoice.TAKE if self._doublers_equity_if_beavers <= 1 else _RIGHT_CHOICES.get(self.kind)

    @property
    def missed_beaver(self) -> bool:
        return self._doublers_equity_if_beavers < 0

    @property
    def _doublers_equity_if_beavers(self) -> float:
        """After a take, for an answer to a double where beavers are allowed. Otherwise it is infinite."""
        is_answer = self.by is not self.turn.by
        return self.cube_equities[1] if is_answer and self.turn.stakes.beavers and self.cube_equities else inf


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """Losses are normalised to a 1-cube, and include those too small to be errors. Errors include blunders."""

    decisions: int
    checker_errors: int
    checker_loss: float
    cube_errors: int
    cube_loss: float
    blunders: int
    luck: float
    """Summed over the player's own rolls, in equity normalised to a 1-cube."""
    luck_chance: float
    """The same in match-winning chance; 0 in money play."""
    chance_lost: float
    """`equity_lost` in match-winning chance; 0 in money play."""

    @property
    def equity_lost(self) -> float:
        return self.checker_loss + self.cube_loss

    @property
    def pr(self) -> float | None:
        """None for a player who never had a decision."""
        return PR_SCALE * self.equity_lost / self.decisions if self.decisions else None


@dataclass(frozen=True, slots=True)
class Review:
    players: ByColor[PlayerReview]
    mistakes: tuple[Mistake, ...]
    """Every error, worst first."""
    chances: tuple[float, ...]
    """White's chance of winning the match (in money play, the game) at the start and after each turn."""
    shallow_turns: int
    """How many had too many ways to play to be searched to full depth."""


@dataclass(frozen=True, slots=True)
class _Choice:
    """`mistake` is what the choice amounts to if its loss is large enough."""

    mistake: Mistake
    counts: bool


def review(transcript: Transcript, analyses: Sequence[TurnAnalysis]) -> Review:
    """`analyses` run parallel to `transcript.turns`."""
    turns = transcript.turns
    if len(turns) != len(analyses):
        raise ValueError(f"{len(turns)} turns cannot be reviewed from {len(analyses)} analyses")
    game_numbers = [number for number, game in enumerate(transcript.games, 1) for _ in game.turns]
    choices = [
        choice
        for index, turn in enumerate(turns)
        for choice in _choices(index, game_numbers[index], turn, analyses[index])
    ]
    rates = _exchange_rates(turns, analyses)
    white, red = (
        _player(
            [choice for choice in choices if choice.mistake.by is color],
            [analysis for turn, analysis in zip(turns, analyses, strict=True) if turn.by is color],
            rates,
        )
        for color in (Color.WHITE, Color.RED)
    )
    mistakes = sorted(_errors(choices), key=lambda mistake: -mistake.loss)
    shallow_turns = sum(each.plies < FULL_PLIES for each in analyses)
    return Review(ByColor(white, red), tuple(mistakes), _chances(transcript, analyses), shallow_turns)


def _choices(index: int, game_number: int, turn: Turn, analysis: TurnAnalysis) -> Iterator[_Choice]:
    graded: list[tuple[Grade | PlayGrade | None, Color, MistakeKind]] = [
        (analysis.double, turn.by, MistakeKind.WRONG_DOUBLE if turn.doubled else MistakeKind.MISSED_DOUBLE),
        (analysis.answer, turn.by.opponent, MistakeKind.WRONG_TAKE if turn.taken else MistakeKind.WRONG_PASS),
        (analysis.play, turn.by, MistakeKind.PLAY),
    ]
    for grade, by, kind in graded:
        if grade:
            mistake = Mistake(index, game_number, turn, by, kind, grade.loss)
            if isinstance(grade, PlayGrade):
                mistake = replace(mistake, best_play=grade.best, play_chances=grade.chances)
            else:
                mistake = replace(mistake, cube_equities=analysis.cube_equities, cube_chances=analysis.cube_chances)
            yield _Choice(mistake, grade.counts)


def _errors(choices: list[_Choice]) -> list[Mistake]:
    return [choice.mistake for choice in choices if choice.mistake.loss >= ERROR_THRESHOLD]


def _player(choices: list[_Choice], rolls: list[TurnAnalysis], rates: dict[_Level, float]) -> PlayerReview:
    checker = [choice for choice in choices if choice.mistake.kind is MistakeKind.PLAY]
    cube = [choice for choice in choices if choice.mistake.kind is not MistakeKind.PLAY]
    return PlayerReview(
        decisions=sum(choice.counts for choice in choices),
        checker_errors=len(_errors(checker)),
        checker_loss=sum(choice.mistake.loss for choice in checker),
        cube_errors=len(_errors(cube)),
        cube_loss=sum(choice.mistake.loss for choice in cube),
        blunders=sum(choice.mistake.is_blunder for choice in choices),
        luck=sum(roll.luck for roll in rolls),
        luck_chance=sum(roll.luck_chance for roll in rolls),
        chance_lost=sum(choice.mistake.loss * rates.get(_level_of(choice.mistake), 0) for choice in choices),
    )


def _exchange_rates(turns: Sequence[Turn], analyses: Sequence[TurnAnalysis]) -> dict[_Level, float]:
    """The match-winning chance that a unit of equity is worth. Each roll's luck is stored in both, which gives it."""
    rolls: defaultdict[_Level, list[TurnAnalysis]] = defaultdict(list)
    for turn, analysis in zip(turns, analyses, strict=True):
        if analysis.luck:
            rolls[_level(turn.play_stakes)].append(analysis)
    return {
        level: sum(abs(each.luck_chance) for each in found) / sum(abs(each.luck) for each in found)
        for level, found in rolls.items()
    }


def _level_of(mistake: Mistake) -> _Level:
    return _level(mistake.turn.play_stakes if mistake.kind is MistakeKind.PLAY else mistake.turn.stakes)


def _level(stakes: Stakes) -> _Level:
    return stakes.score, stakes.cube.value


def _chances(transcript: Transcript, analyses: Sequence[TurnAnalysis]) -> tuple[float, ...]:
    chances = [analyses[0].chance_before if analyses else 0.5, *(analysis.chance_after for analysis in analyses)]
    played = 0
    for game in transcript.games:
        played += len(game.turns)
        # A resignation is no turn, so only the game's result shows that the matter was settled.
        if played and game.winner and game.score[game.winner] + game.points >= transcript.length:
            chances[played] = float(game.winner is Color.WHITE)
    return tuple(chances)
