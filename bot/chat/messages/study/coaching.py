"""What the coach says in private during a match: a hint, or the tutor's warning."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import scene_of
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.questions import question
from bot.chat.messages.study.advice import best_play_text, with_caveat
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.study.positions import jargon_of, pack
from bot.chat.messages.words import link
from bot.chat.transport.post import Button, Post, Style
from bot.club.play.boards import Frame
from bot.club.play.seats import Seat
from bot.club.study.advice import CubeVerdict, PlayVerdict
from bot.model.study.puzzles import CubeChoice
from engine.actions import Action, Double, Move, Pass, Roll, Take
from engine.formats.positions.setups import Setup
from engine.match import Match
from engine.notation import write_steps
from engine.text import Words, laid_out, lines, say, sentences

_CUBE_BLUNDERS = {
    Roll: (say("Rolling looks like a big mistake here: it is better to double first."), routes.ROLL_ANYWAY),
    Double: (say("Doubling looks like a big mistake here: it is better to roll."), routes.DOUBLE_ANYWAY),
    Take: (say("Taking looks like a big mistake here: it is better to pass."), routes.TAKE_ANYWAY),
    Pass: (say("Passing looks like a big mistake here: it is better to take."), routes.PASS_ANYWAY),
}
_CUBE_HINTS = {
    CubeChoice.NO_DOUBLE: say("It is best to roll, without doubling."),
    CubeChoice.DOUBLE: say("It is best to double."),
    CubeChoice.TAKE: say("It is best to take."),
    CubeChoice.PASS: say("It is best to pass."),
}


def hint(frame: Frame, verdict: PlayVerdict | CubeVerdict) -> Post:
    rows = [[Button(say("Analysis"), routes.BEST(*pack(Setup.of(frame.state)))), _terms(frame.state, verdict)]]
    if isinstance(verdict, CubeVerdict):
        text = lines(laid_out("💡 **{}**", _CUBE_HINTS[verdict.best]), verdict.reason.text)
        return Post(with_caveat(text, verdict.plies), rows=rows)
    # Translators: "it" is the best play, and {play} is another, in notation.
    comparison = say("Compare it with `{play}`.", play=str(verdict.other))
    why = "" if verdict.other is verdict.best else sentences(comparison, verdict.reason.text)
    picture = board_picture(scene_of(frame).after(verdict.best))
    return Post(laid_out("💡 {}", best_play_text(verdict.best)), picture, with_caveat(why, verdict.plies), rows)


def tutor_warning(seat: Seat, action: Action, verdict: PlayVerdict | CubeVerdict) -> Post:
    at, helps = (seat.record.id, seat.record.seq), [_terms(seat.state, verdict)]
    if isinstance(action, Move):
        # Translators: {play} is a play in notation, such as 24/23 6/3.
        mistake = say("`{play}` looks like a big mistake.", play=write_steps(action.steps))
        text = sentences(mistake, best_play_text(verdict.best))
        anyway = routes.CONFIRM_ANYWAY(*at, *tap_of(action.steps))
        helps.insert(0, Button(say("Show the best play"), routes.HINT(*at)))
    else:
        text, route = _CUBE_BLUNDERS[type(action)]
        anyway = route(*at)
    # Translators: make the move in spite of the tutor's warning.
    go_ahead = Button(say("Go ahead"), anyway, Style.DANGER)
    think_again = Button(say("Think again"), routes.TAKE_BACK(*at), Style.PRIMARY)
    warning = lines(laid_out("🎓 {}", text), verdict.reason.text)
    post = question(with_caveat(warning, verdict.plies), [go_ahead], think_again)
    return replace(post, rows=[helps, *post.rows])


def taken_back(seat: Seat, warning: Words) -> Words:
    # Translators: the player's move is undone.
    return lines(warning, say("That is taken back. Choose again on [the board]({link}).", link=link(seat.record)))


def _terms(state: Match, verdict: PlayVerdict | CubeVerdict) -> Button:
    return glossary_button(jargon_of(Setup.of(state)) | verdict.reason.jargon)
