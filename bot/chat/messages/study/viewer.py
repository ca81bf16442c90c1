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
from bot.chat.messages.words import small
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
from engine.text import Number, Text, Words, joined, lines, plural, say, sentences
from engine.transcript import Turn

_RIGHT_CHOICES = {
    CubeChoice.DOUBLE: say("It was right to **double**."),
    CubeChoice.NO_DOUBLE: say("It was right **not to double**."),
    CubeChoice.PASS: say("It was right to **pass**."),
    CubeChoice.TAKE: say("It was right to **take**."),
}
_PLAYS_A_ROW = 3


@dataclass(frozen=True, slots=True)
class View:
    reviewed: Reviewed
    moments: Sequence[Moment]
    cursor: Cursor
    own_side: Color
    reason: Reason
    advice: Advice | None
    excuse: Words = ""
    """Why there is no advice, if it was asked for."""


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
    deed, ending = lines(small(_heading(view, moment)), _deed(view, moment, board)), _ending(view, moment)
    jargon = jargon_of(setup) | (Jargon.BEAVER if moment.turn.beavers else Jargon.NONE)
    if advice is not None:
        # The review's verdict is left out: it came from a quicker search, whose figures differ a little from these.
        to_play = partial(_drawing, cursor)
        post = _analysed(lines(deed, ending), setup, board, advice, moment.play, cursor.drawn, to_play)
        jargon |= _jargon_in(advice, setup)
    elif mistake := moment.mistake:
        shows_best = Mode.BEST_DRAWN in cursor.mode
        drawn = mistake.best_play if shows_best else moment.play
        post = Post(
            lines(sentences(deed, _verdict(mistake, board)), small(ending)),
            board.draw(drawn),
            lines(view.reason.text, small(_cost(mistake, shows_best=shows_best))),
        )
        jargon |= view.reason.jargon | Jargon.BLUNDER | Jargon.EQUITY | (Jargon.BEAVER if mistake.missed_beaver else 0)
    else:
        post = Post(lines(deed, ending), board.draw(moment.play))
    footer = lines(post.footer, small(view.excuse))
    return replace(post, footer=footer, rows=[*post.rows, *_buttons(cursor, view.moments, jargon)])


def alone(setup: Setup, advice: Advice, drawn: int, style: BoardStyle) -> Post:
    """A position that belongs to no match."""
    text = lines(question_text(setup), small(stakes_text(setup.stakes)))
    to_play = partial(routes.VIEW_POSITION, *pack(setup))
    post = _analysed(text, setup, _Board(scene_to_decide(setup, style)), advice, None, drawn, to_play)
    share = Button(say("Share"), routes.SHARE_POSITION(*pack(setup), drawn))
    glossary = glossary_button(jargon_of(setup) | _jargon_in(advice, setup))
    return replace(post, rows=[*post.rows, [_practice_button(setup), ids_button(setup)], [glossary, share]])


def _analysed(
    text: Words,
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
        # Translators: draw arrows on the board for the play with that number in the list. Three share a row.
        Button(say("Draw {number}", number=number), to_play(number), Style.SUCCESS if number == drawn else Style.PLAIN)
        for number in range(1, len(plays) + 1)
    ]
    text = lines(text, say("The arrows show `{play}`.", play=board.write(plays[drawn - 1])))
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
    # Translators: also a button that shares a phone's row with two others: about 11 letters.
    label = say("Best plays") if setup.dice else say("Cube action")
    if Mode.ANALYSIS in cursor.mode:
        # Translators: a button that shares a phone's row with two others: about 13 letters.
        label = say("Hide analysis")
    closer_looks = [Button(label, replace(main.toggled(Mode.ANALYSIS), drawn=0).target(8))]
    if moment.mistake and moment.mistake.best_play and Mode.ANALYSIS not in cursor.mode:
        # Translators: this button and the next draw the play that was made, or the best one: about 11 letters.
        label = say("Show played") if Mode.BEST_DRAWN in cursor.mode else say("Show best")
        closer_looks.insert(0, Button(label, main.toggled(Mode.BEST_DRAWN).target(10)))
    # Translators: this and the next show fewer or more buttons.
    more = Button(say("Less") if is_open else say("More"), cursor.toggled(Mode.MORE).target(11))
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
            # Translators: turn the board round.
            Button(say("Flip"), cursor.toggled(Mode.FLIPPED).target(9)),
            ids_button(setup),
            Button(say("Summary"), cursor.summary),
        ],
        *rows,
    ]


def _practice_button(setup: Setup) -> Button:
    return Button(say("Add to practice"), routes.ADD_TO_PRACTICE(*pack(setup)))


def _heading(view: View, moment: Moment) -> Words:
    cursor, turns = view.cursor, len(view.reviewed.transcript.games[moment.game_number - 1].turns)
    # Translators: the place in a match. It ends a line of small print that should not wrap on a phone.
    place = say("game {game} · turn {turn} of {turns}", game=moment.game_number, turn=moment.turn_number, turns=turns)
    if not cursor.stops_at(moment):
        return joined(
            " · ", [say("From a file") if cursor.is_file else say("Match {number}", number=cursor.key), place]
        )
    mistakes = cursor.mistakes(view.moments)
    number, total = index_of(moment, mistakes) + 1, len(mistakes)
    if Mode.WORST_FIRST in cursor.mode:
        # Translators: the mistakes are in order of size. Keep it short.
        which = say("**Mistake {number} of {total}**, worst first", number=number, total=total)
    else:
        which = say("**Mistake {number} of {total}**", number=number, total=total)
    return joined(" · ", [which, place])


def _deed(view: View, moment: Moment, board: _Board) -> Text:
    turn, player = moment.turn, who(view.reviewed, moment.by)
    if moment.part is Part.PLAY:
        return _use_of_roll(player, turn, board)
    if moment.part is Part.DOUBLE:
        if turn.doubled:
            # Translators: a replay tells what a player did. Use the present tense if the past would show a gender.
            return say("{name} doubled to {value}.", name=player, value=turn.stakes.cube.value * 2)
        return say("{name} did not double.", name=player)
    if turn.beavers == 1:
        # Translators: to beaver is to take a double and double again at once.
        return say("{name} beavered.", name=player)
    if turn.beavers:
        # Translators: the opponent answered the beaver by doubling once more, which is a raccoon.
        return say("{name} beavered and was raccooned.", name=player)
    # Translators: to take is to accept a double, and to pass is to refuse it.
    return say("{name} took the double.", name=player) if turn.taken else say("{name} passed the double.", name=player)


def _use_of_roll(player: Text, turn: Turn, board: _Board) -> Text:
    assert turn.dice
    roll = dice_text(turn.dice)
    if turn.play:
        # Translators: {roll} is two dice, such as 6-5, and {play} is in notation.
        return say("{name} played {roll}: `{play}`.", name=player, roll=roll, play=board.write(turn.play))
    if legal_plays(turn.position, turn.dice):
        # Translators: a play was possible, but the record has none, or one against the rules.
        return say("{name} rolled {roll} and made no legal play.", name=player, roll=roll)
    return say("{name} rolled {roll} and could not move.", name=player, roll=roll)


def _verdict(mistake: Mistake, board: _Board) -> Words:
    # Translators: a verdict on a decision. A blunder is a big error.
    size = say("A blunder.") if mistake.is_blunder else say("An error.")
    if mistake.best_play:
        return sentences(size, say("Best was `{play}`.", play=board.write(mistake.best_play)))
    assert mistake.right_choice
    right = say("It was right to **beaver**.") if mistake.missed_beaver else _RIGHT_CHOICES[mistake.right_choice]
    return sentences(size, right)


def _cost(mistake: Mistake, *, shows_best: bool) -> Text:
    loss = Number(mistake.loss, 3)
    if not mistake.best_play:
        return say("The mistake loses {loss} in equity.", loss=loss)
    if shows_best:
        # Translators: what the arrows on the board show. This and the next should fit one line of small print.
        return say("Arrows: the best play. It gains {gain} in equity.", gain=loss)
    return say("Arrows: the play made. It loses {loss} in equity.", loss=loss)


def _ending(view: View, moment: Moment) -> Words:
    game = view.reviewed.transcript.games[moment.game_number - 1]
    if not game.winner or any(each.at > moment.at and each.game_number == moment.game_number for each in view.moments):
        return ""
    winner, loser = who(view.reviewed, game.winner), who(view.reviewed, game.winner.opponent)
    if game.ending is Ending.MATCH_RESIGNED:
        return say("{name} resigned the match.", name=loser)
    if game.ending is Ending.TIMED_OUT:
        return say("{name} lost the match on time.", name=loser)
    if game.ending is Ending.RESIGNED:
        # Translators: points of the score.
        return plural(
            "{name} resigned, and loses {count} point.",
            "{name} resigned, and loses {count} points.",
            game.points,
            name=loser,
        )
    return plural("{name} wins {count} point.", "{name} wins {count} points.", game.points, name=winner)
