"""The viewer: one decision, from a match, a file or an ID, with what the coach makes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.study.advice import advice_text
from bot.chat.messages.study.cursor import Cursor, Mode
from bot.chat.messages.study.positions import ids_button, pack, question_text, stakes_text
from bot.chat.messages.study.review import who
from bot.chat.messages.words import count
from bot.chat.transport.post import Button, Post, Style, rows_of
from bot.chat.transport.routing import Target
from bot.club.study.moments import Advice, Moment, Part
from bot.club.study.reviews import Reviewed
from bot.coach.review import MistakeKind
from bot.render.board.scene import BoardStyle, Scene
from engine.color import Color
from engine.dice import dice_text
from engine.formats.ids import Setup
from engine.match import Ending
from engine.plays import Play, legal_plays
from engine.transcript import Turn

_RIGHT_ACTIONS = {
    MistakeKind.MISSED_DOUBLE: "double",
    MistakeKind.WRONG_DOUBLE: "roll",
    MistakeKind.WRONG_TAKE: "pass",
    MistakeKind.WRONG_PASS: "take",
}
_FORFEITS = {Ending.MATCH_RESIGNED: "resigned", Ending.TIMED_OUT: "ran out of time"}
_PLAYS_A_ROW = 3


@dataclass(frozen=True, slots=True)
class View:
    reviewed: Reviewed
    moments: Sequence[Moment]
    cursor: Cursor
    own_side: Color
    reason: str
    advice: Advice | str | None
    """Or why there is none, if it was asked for."""


async def in_match(view: View, style: BoardStyle) -> Post:
    moment = view.cursor.among(view.moments)
    cursor, setup = replace(view.cursor, at=moment.at), moment.setup
    bottom = view.own_side.opponent if Mode.FLIPPED in cursor.mode else view.own_side
    scene = replace(Scene.of_setup(setup, style), bottom=bottom)
    text = "\n".join(filter(None, [_heading(view, moment), _deed(view, moment), view.reason, _ending(view, moment)]))
    best = moment.mistake.best_play if moment.mistake else None
    if view.advice is not None and not isinstance(view.advice, str):
        to_play = partial(_drawing, cursor)
        post = await _analysed(text, setup, scene, view.advice, moment.play, cursor.drawn, to_play)
    elif best and moment.play:
        second = f"**Best** `{best}`", await board_picture(scene.after(best))
        post = Post(
            f"{text}\n\n**Played** `{moment.play}`", await board_picture(scene.after(moment.play)), second=second
        )
    else:
        post = Post(text, await board_picture(scene.after(moment.play) if moment.play else scene))
    label = "Hide analysis" if Mode.ANALYSIS in cursor.mode else "Best plays" if setup.dice else "Cube action"
    tools = [Button(label, replace(cursor.toggled(Mode.ANALYSIS), drawn=0).target(8)), *_tools(setup)]
    more = [
        cursor.whose_button(view.moments),
        Button("Flip", cursor.toggled(Mode.FLIPPED).target(9)),
        Button("Summary", cursor.summary),
    ]
    footer = f"-# {view.advice}" if isinstance(view.advice, str) else post.footer
    return replace(post, footer=footer, rows=[*post.rows, *cursor.steps(view.moments), tools, more])


async def alone(setup: Setup, advice: Advice, drawn: int, style: BoardStyle) -> Post:
    """A position that belongs to no match. The side that must decide is at the bottom."""
    text = f"{question_text(setup)}\n-# {stakes_text(setup.stakes)}"
    scene = replace(Scene.of_setup(setup, style), bottom=setup.to_act)
    post = await _analysed(text, setup, scene, advice, None, drawn, partial(routes.VIEW_POSITION, *pack(setup)))
    return replace(post, rows=[*post.rows, _tools(setup)])


async def _analysed(
    text: str,
    setup: Setup,
    scene: Scene,
    advice: Advice,
    made: Play | None,
    drawn: int,
    to_play: Callable[[int], Target],
) -> Post:
    footer = advice_text(advice, setup.stakes.length, answering=setup.doubled and not setup.beavers, made=made)
    plays = [each.play for each in advice] if isinstance(advice, list) else []
    if not plays:
        return Post(text, await board_picture(scene), footer)
    if not 0 < drawn <= len(plays):
        drawn = next((number for number, each in enumerate(plays, 1) if made and each.result == made.result), 1)
    buttons = [
        Button(f"Draw {number}", to_play(number), Style.SUCCESS if number == drawn else Style.PLAIN)
        for number in range(1, len(plays) + 1)
    ]
    picture = await board_picture(scene.after(plays[drawn - 1]))
    return Post(f"{text}\n\n**Drawn** `{plays[drawn - 1]}`", picture, footer, rows_of(buttons, _PLAYS_A_ROW))


def _drawing(cursor: Cursor, number: int) -> Target:
    return replace(cursor, drawn=number).target()


def _tools(setup: Setup) -> list[Button]:
    return [Button("Add to practice", routes.ADD_TO_PRACTICE(*pack(setup))), ids_button(setup)]


def _heading(view: View, moment: Moment) -> str:
    cursor, turns = view.cursor, len(view.reviewed.transcript.games[moment.game_number - 1].turns)
    source = "Your file" if cursor.is_file else f"Match {cursor.key}"
    place = f"-# {source} · game {moment.game_number} · turn {moment.turn_number} of {turns}"
    if moment not in (mistakes := cursor.mistakes(view.moments)):
        return place
    order = ", worst first" * (Mode.WORST_FIRST in cursor.mode)
    return f"### Mistake {mistakes.index(moment) + 1} of {len(mistakes)}{order}\n{place}"


def _deed(view: View, moment: Moment) -> str:
    turn, mistake = moment.turn, moment.mistake
    if moment.part is Part.DOUBLE:
        deed = f"doubled to {turn.stakes.cube.value * 2}" if turn.doubled else "did not double"
    elif moment.part is Part.ANSWER:
        deed = ("took" if turn.taken else "passed", "beavered", "beavered and was raccooned")[turn.beavers]
    else:
        deed = _use_of_roll(turn)
    if not mistake:
        return f"{who(view.reviewed, moment.by)} {deed}."
    right = f"Best was `{mistake.best_play}`" if mistake.best_play else f"It was right to **{_right_action(moment)}**"
    cost = f"{'a blunder' if mistake.is_blunder else 'an error'} of {mistake.loss:.3f}"
    return f"{who(view.reviewed, moment.by)} {deed}, {cost}. {right}."


def _use_of_roll(turn: Turn) -> str:
    assert turn.dice
    roll = dice_text(turn.dice)
    if turn.play:
        return f"played {roll}: `{turn.play}`"
    if legal_plays(turn.position, turn.dice):
        return f"rolled {roll} and made no legal play"
    return f"rolled {roll} and could not move"


def _right_action(moment: Moment) -> str:
    """Where beavers are allowed, a take can be wrong without a pass being right."""
    assert moment.mistake
    kind, equities = moment.mistake.kind, moment.mistake.cube_equities
    if moment.part is Part.ANSWER and moment.turn.stakes.beavers and equities and equities[1] <= 1:
        return "beaver" if equities[1] < 0 else "take"
    return _RIGHT_ACTIONS[kind]


def _ending(view: View, moment: Moment) -> str:
    game = view.reviewed.transcript.games[moment.game_number - 1]
    if not game.winner or any(each.at > moment.at and each.game_number == moment.game_number for each in view.moments):
        return ""
    winner, loser = who(view.reviewed, game.winner), who(view.reviewed, game.winner.opponent)
    if game.ending in _FORFEITS:
        return f"{loser} {_FORFEITS[game.ending]}, so {winner} wins the match."
    resignation = f"{loser} resigned. " * (game.ending is Ending.RESIGNED)
    return f"{resignation}{winner} wins {count(game.points, 'point')}."
