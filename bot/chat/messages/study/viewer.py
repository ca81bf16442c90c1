"""The viewer: one decision, from a match, a file or an ID, with what the coach makes of it.

A mistake has one picture and two rows of buttons, which is what a phone shows at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.study.advice import advice_text
from bot.chat.messages.study.cursor import Cursor, Mode, index_of
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.study.positions import ids_button, jargon_of, pack, question_text, scene_to_decide, stakes_text
from bot.chat.messages.study.review import who
from bot.chat.messages.words import count
from bot.chat.transport.post import Button, Picture, Post, Row, Style, rows_of
from bot.chat.transport.routing import Target
from bot.club.study.moments import Advice, Moment, Part
from bot.club.study.reviews import Reviewed
from bot.coach.advice import CubeAdvice
from bot.coach.jargon import Jargon, Reason
from bot.coach.review import Mistake
from bot.model.study.puzzles import CubeChoice
from bot.render.board.scene import BoardStyle, Scene
from engine.color import Color
from engine.dice import dice_text
from engine.formats.positions.ids import Setup
from engine.match import Ending
from engine.notation import write_steps
from engine.plays import Play, legal_plays
from engine.text import say
from engine.transcript import Turn

_RIGHT_CHOICES = {
    CubeChoice.DOUBLE: "It was right to **double**.",
    CubeChoice.NO_DOUBLE: "It was right **not to double**.",
    CubeChoice.PASS: "It was right to **pass**.",
    CubeChoice.TAKE: "It was right to **take**.",
}
_FORFEITS = {
    Ending.MATCH_RESIGNED: "{loser} resigned the match.",
    Ending.TIMED_OUT: "{loser} lost the match on time.",
}
_PLAYS_A_ROW = 3


@dataclass(frozen=True, slots=True)
class View:
    reviewed: Reviewed
    moments: Sequence[Moment]
    cursor: Cursor
    own_side: Color
    reason: Reason
    advice: Advice | str | None
    """Or why there is none, if it was asked for."""


@dataclass(frozen=True, slots=True)
class _Board:
    """A decision's picture and the notation beside it, in the same numbers."""

    scene: Scene
    is_renumbered: bool = False

    def write(self, play: Play) -> str:
        return write_steps(play.steps, for_opponent=self.is_renumbered)

    def draw(self, play: Play | None = None) -> Picture:
        scene = self.scene.after(play) if play else self.scene
        return board_picture(scene.renumbered() if self.is_renumbered else scene)


def in_match(view: View, style: BoardStyle) -> Post:
    moment = view.cursor.among(view.moments)
    cursor, setup, advice = replace(view.cursor, at=moment.at), moment.setup, view.advice
    bottom = view.own_side.opponent if Mode.FLIPPED in cursor.mode else view.own_side
    board = _Board(replace(Scene.of_setup(setup, style), bottom=bottom), moment.is_renumbered)
    deed, ending = f"{_heading(view, moment)}\n{_deed(view, moment, board)}", _ending(view, moment)
    jargon = jargon_of(setup) | (Jargon.BEAVER if moment.turn.beavers else Jargon.NONE)
    if advice is not None and not isinstance(advice, str):
        # The review's verdict is left out: it came from a quicker search, whose figures differ a little from these.
        to_play = partial(_drawing, cursor)
        post = _analysed(_lines(deed, ending), setup, board, advice, moment.play, cursor.drawn, to_play)
        jargon |= _jargon_in(advice, setup)
    elif mistake := moment.mistake:
        shows_best = Mode.BEST_DRAWN in cursor.mode
        drawn = mistake.best_play if shows_best else moment.play
        post = Post(
            _lines(f"{deed} {_verdict(mistake, board)}", ending and f"-# {ending}"),
            board.draw(drawn),
            _lines(view.reason.text, f"-# {_cost(mistake, shows_best=shows_best)}"),
        )
        jargon |= view.reason.jargon | Jargon.BLUNDER | Jargon.EQUITY | (Jargon.BEAVER if mistake.missed_beaver else 0)
    else:
        post = Post(_lines(deed, ending), board.draw(moment.play))
    footer = _lines(post.footer, f"-# {advice}" if isinstance(advice, str) else "")
    return replace(post, footer=footer, rows=[*post.rows, *_buttons(cursor, view.moments, jargon)])


def alone(setup: Setup, advice: Advice, drawn: int, style: BoardStyle) -> Post:
    """A position that belongs to no match."""
    text, to_play = (
        f"{question_text(setup)}\n-# {stakes_text(setup.stakes)}",
        partial(routes.VIEW_POSITION, *pack(setup)),
    )
    post = _analysed(text, setup, _Board(scene_to_decide(setup, style)), advice, None, drawn, to_play)
    share = Button(say("Share"), routes.SHARE_POSITION(*pack(setup), drawn))
    glossary = glossary_button(jargon_of(setup) | _jargon_in(advice, setup))
    return replace(post, rows=[*post.rows, [_practice_button(setup), ids_button(setup)], [glossary, share]])


def _analysed(
    text: str,
    setup: Setup,
    board: _Board,
    advice: Advice,
    made: Play | None,
    drawn: int,
    to_play: Callable[[int], Target],
) -> Post:
    is_answering = setup.doubled and not setup.beavers
    footer = advice_text(advice, setup.stakes.length, board.write, answering=is_answering, made=made)
    plays = [each.play for each in advice] if isinstance(advice, list) else []
    if not plays:
        return Post(text, board.draw(), footer)
    if not 0 < drawn <= len(plays):
        drawn = next((number for number, each in enumerate(plays, 1) if made and each.result == made.result), 1)
    buttons = [
        Button(f"Draw {number}", to_play(number), Style.SUCCESS if number == drawn else Style.PLAIN)
        for number in range(1, len(plays) + 1)
    ]
    text = f"{text}\nThe arrows show `{board.write(plays[drawn - 1])}`."
    return Post(text, board.draw(plays[drawn - 1]), footer, rows_of(buttons, _PLAYS_A_ROW))


def _jargon_in(advice: Advice, setup: Setup) -> Jargon:
    jargon = Jargon.EQUITY | (Jargon.GAMMON if setup.stakes.length != 1 else Jargon.NONE)
    if isinstance(advice, CubeAdvice):
        jargon |= Jargon.CUBE | (Jargon.TOO_GOOD if advice.too_good and not setup.doubled else Jargon.NONE)
    return jargon


def _drawing(cursor: Cursor, number: int) -> Target:
    return replace(cursor, drawn=number).target()


def _buttons(cursor: Cursor, moments: Sequence[Moment], jargon: Jargon) -> list[Row]:
    """The rest come under More, in the place of the reason. Using one of the first two rows puts them away."""
    moment, main = cursor.among(moments), cursor.without(Mode.MORE)
    setup, is_open = moment.setup, Mode.MORE in cursor.mode
    label = "Hide analysis" if Mode.ANALYSIS in cursor.mode else "Best plays" if setup.dice else "Cube action"
    closer_looks = [Button(label, replace(main.toggled(Mode.ANALYSIS), drawn=0).target(8))]
    if moment.mistake and moment.mistake.best_play and Mode.ANALYSIS not in cursor.mode:
        label = "Show played" if Mode.BEST_DRAWN in cursor.mode else "Show best"
        closer_looks.insert(0, Button(label, main.toggled(Mode.BEST_DRAWN).target(10)))
    more = Button("Less" if is_open else "More", cursor.toggled(Mode.MORE).target(11))
    rows: list[Row] = [
        [*main.mistake_steps(moments), closer_looks[0]],
        [*main.turn_steps(moments), glossary_button(jargon), more],
    ]
    if not is_open:
        return rows
    return [
        [*closer_looks[1:], _practice_button(setup), Button(say("Share"), main.share)],
        [*cursor.game_steps(moments), cursor.whose_button(moments)],
        [
            Button(say("Flip"), cursor.toggled(Mode.FLIPPED).target(9)),
            ids_button(setup),
            Button(say("Summary"), cursor.summary),
        ],
        *rows,
    ]


def _practice_button(setup: Setup) -> Button:
    return Button(say("Add to practice"), routes.ADD_TO_PRACTICE(*pack(setup)))


def _lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def _heading(view: View, moment: Moment) -> str:
    cursor, turns = view.cursor, len(view.reviewed.transcript.games[moment.game_number - 1].turns)
    place = f"game {moment.game_number} · turn {moment.turn_number} of {turns}"
    if not cursor.stops_at(moment):
        return f"-# {'From a file' if cursor.is_file else f'Match {cursor.key}'} · {place}"
    mistakes, order = cursor.mistakes(view.moments), ", worst first" * (Mode.WORST_FIRST in cursor.mode)
    return f"-# **Mistake {index_of(moment, mistakes) + 1} of {len(mistakes)}**{order} · {place}"


def _deed(view: View, moment: Moment, board: _Board) -> str:
    turn, player = moment.turn, who(view.reviewed, moment.by)
    if moment.part is Part.PLAY:
        return _use_of_roll(player, turn, board)
    if moment.part is Part.DOUBLE:
        return f"{player} doubled to {turn.stakes.cube.value * 2}." if turn.doubled else f"{player} did not double."
    if turn.beavers:
        return f"{player} beavered." if turn.beavers == 1 else f"{player} beavered and was raccooned."
    return f"{player} took the double." if turn.taken else f"{player} passed the double."


def _use_of_roll(player: str, turn: Turn, board: _Board) -> str:
    assert turn.dice
    roll = dice_text(turn.dice)
    if turn.play:
        return f"{player} played {roll}: `{board.write(turn.play)}`."
    if legal_plays(turn.position, turn.dice):
        return f"{player} rolled {roll} and made no legal play."
    return f"{player} rolled {roll} and could not move."


def _verdict(mistake: Mistake, board: _Board) -> str:
    size = "A blunder." if mistake.is_blunder else "An error."
    if mistake.best_play:
        return f"{size} Best was `{board.write(mistake.best_play)}`."
    assert mistake.right_choice
    return f"{size} {'It was right to **beaver**.' if mistake.missed_beaver else _RIGHT_CHOICES[mistake.right_choice]}"


def _cost(mistake: Mistake, *, shows_best: bool) -> str:
    if not mistake.best_play:
        return f"The mistake loses {mistake.loss:.3f} in equity."
    if shows_best:
        return f"Arrows: the best play. It gains {mistake.loss:.3f} in equity."
    return f"Arrows: the play made. It loses {mistake.loss:.3f} in equity."


def _ending(view: View, moment: Moment) -> str:
    game = view.reviewed.transcript.games[moment.game_number - 1]
    if not game.winner or any(each.at > moment.at and each.game_number == moment.game_number for each in view.moments):
        return ""
    winner, loser = who(view.reviewed, game.winner), who(view.reviewed, game.winner.opponent)
    if game.ending in _FORFEITS:
        return _FORFEITS[game.ending].format(loser=loser)
    points = count(game.points, "point")
    return f"{loser} resigned, and loses {points}." if game.ending is Ending.RESIGNED else f"{winner} wins {points}."
