"""What the coach says in private during a match: a hint, or the tutor's warning."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import scene_of
from bot.chat.messages.play.taps import tap_of
from bot.chat.messages.questions import question
from bot.chat.messages.study.positions import pack
from bot.chat.transport.post import Button, Post, Style
from bot.club.play.boards import Frame
from bot.club.play.seats import Seat
from bot.club.study.advice import CubeVerdict, PlayVerdict
from bot.coach.advice import CubeAdvice
from engine.actions import Action, Double, Move, Pass, Roll, Take
from engine.formats.setups import Setup
from engine.match import Phase
from engine.notation import write_steps

_CUBE_BLUNDERS = {
    Roll: ("Rolling looks like a big mistake here: it is better to double first.", routes.ROLL_ANYWAY),
    Double: ("Doubling looks like a big mistake here: it is better to roll.", routes.DOUBLE_ANYWAY),
    Take: ("Taking looks like a big mistake here: it is better to pass.", routes.TAKE_ANYWAY),
    Pass: ("Passing looks like a big mistake here: it is better to take.", routes.PASS_ANYWAY),
}


async def hint(frame: Frame, verdict: PlayVerdict | CubeVerdict) -> Post:
    rows = [[Button("Analysis", routes.BEST(*pack(Setup.of(frame.state))))]]
    if isinstance(verdict, CubeVerdict):
        choice = _cube_choice(verdict.advice, is_doubled=frame.state.phase is Phase.DOUBLED)
        return Post(f"💡 **{choice}**\n{verdict.reason}", rows=rows)
    best, other = verdict.best, verdict.other
    text = f"💡 The best play is `{best.play}`. It leaves you a **{best.chances.win:.0%}** chance to win the game."
    why = "" if other is best else f"Compare it with `{other.play}`. {verdict.reason}"
    return Post(text, await board_picture(scene_of(frame).after(best.play)), why, rows)


def tutor_warning(seat: Seat, action: Action, verdict: PlayVerdict | CubeVerdict) -> Post:
    at = seat.record.id, seat.record.seq
    if isinstance(action, Move) and isinstance(verdict, PlayVerdict):
        text = _play_blunder(write_steps(action.steps), verdict)
        choices = [
            Button("Go ahead", routes.CONFIRM_ANYWAY(*at, *tap_of(action.steps)), Style.DANGER),
            Button("Show the best play", routes.HINT(*at)),
        ]
        way_out = routes.TAKE_BACK(*at)
    else:
        text, anyway = _CUBE_BLUNDERS[type(action)]
        choices, way_out = [Button("Go ahead", anyway(*at), Style.DANGER)], routes.DISMISS()
    return question(f"🎓 {text}\n{verdict.reason}", choices, Button("Think again", way_out, Style.PRIMARY))


def _play_blunder(written: str, verdict: PlayVerdict) -> str:
    """Where the loss is in gammons alone, the chances of winning would argue for the blunder."""
    text = f"`{written}` looks like a big mistake. The best play is `{verdict.best.play}`."
    made, best = (round(100 * each.chances.win) for each in (verdict.other, verdict.best))
    return f"{text} Your chance to win the game would be **{best}%** instead of **{made}%**." if best > made else text


def _cube_choice(advice: CubeAdvice, *, is_doubled: bool) -> str:
    if is_doubled:
        return "It is best to take." if advice.should_take else "It is best to pass."
    return "It is best to double." if advice.should_double else "It is best to roll, without doubling."
