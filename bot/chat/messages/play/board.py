"""The message that follows every turn: what happened, the picture, whose turn it is, and the buttons."""

from dataclasses import replace
from functools import partial

from bot.chat.messages.pictures import board_picture, style_of
from bot.chat.messages.play import closing, controls, story
from bot.chat.messages.play.taps import Taps, pictured
from bot.chat.messages.words import DISCS, call, count, duration, link, name, pings, side, when
from bot.chat.transport.post import NOBODY, Pings, Post
from bot.club.play.boards import Frame
from bot.model.matches import MatchRecord
from bot.render.board.scene import Scene
from engine.color import Color
from engine.dice import dice_text
from engine.draft import Draft
from engine.match import Ending, Phase
from engine.notation import write_steps
from engine.plays import Play


def post(frame: Frame, taps: Taps = ()) -> Post:
    """The frame's message, with the steps tapped so far made on the board."""
    return replace(_unnamed(frame, taps), is_classic=True, name=f"board-{frame.record.id}-{frame.seq}")


def _unnamed(frame: Frame, taps: Taps) -> Post:
    record, state, scene = frame.record, frame.state, scene_of(frame)
    if state.outcome and state.outcome.ending is Ending.ABORTED:
        return closing.aborted(frame)
    text = _story(frame)
    if state.is_over:
        return closing.finished(frame, text, board_picture(scene))
    if not frame.is_latest or not awaits_member(frame):
        return Post(text, board_picture(scene), _passing_remark(frame))
    draft = None
    if state.dice:
        draft = pictured(Draft.begin(state.position, state.dice), taps)
        scene = with_draft(scene, draft)
    prompt = "\n".join(filter(None, [_prompt(frame, draft), _numbering(frame), _time_left(frame)]))
    notified = (
        NOBODY if record.excused_until(state.awaited, frame.now) else pings(record.players[state.awaited], by=None)
    )
    if frame.deadline and frame.is_reminder and (user_id := record.players[state.to_act].user_id):
        notified = Pings([user_id], by=None)  # Turning off pings does not turn off the one warning before a loss.
    return Post(text, board_picture(scene), prompt, [partial(controls.turn_rows, frame, draft, taps)], notified)


def awaits_member(frame: Frame) -> bool:
    """Only then does a board have buttons."""
    return not (frame.state.is_over or frame.record.players[frame.state.awaited].level)


def retired(frame: Frame, taps: Taps = (), footer: str = "") -> Post:
    """A board that has been answered: its story without the question. It keeps its picture, as `taps` left that."""
    state = frame.state
    if taps and state.dice:
        steps = pictured(Draft.begin(state.position, state.dice), taps).steps
        footer = f"{side(frame.record, state.on_roll)} tapped `{write_steps(steps)}`\n{footer}".strip()
    return Post(_story(frame), footer=footer, is_classic=True)


def retired_layout(frame: Frame, footer: str = "") -> Post:
    """The same in the newer component system, where an edit must bring the picture again."""
    return Post(_story(frame), board_picture(scene_of(frame)), footer)


def copy(frame: Frame) -> Post:
    """For anyone but the awaited player: it has no buttons for the turn, and leaves a half-made play alone."""
    state = frame.state
    dice = f" to play **{dice_text(state.dice)}**" if state.dice else " to decide"
    footer = f"{side(frame.record, state.to_act)}{dice}, on [their board]({link(frame.record)})."
    return Post(_story(frame), board_picture(scene_of(frame)), footer, [controls.give_time(frame)], is_classic=True)


def ping(frame: Frame) -> Post:
    """For a player who was there when their board came, and has gone quiet since."""
    record, state = frame.record, frame.state
    player, deed = record.players[state.awaited], _story(frame).partition("\n")[0]
    text = f"{deed}\n{DISCS[state.awaited]} {call(player)}, it is [your turn]({link(record)})."
    time_left = _time_left(frame) if record.terms.pace.is_slow and state.awaited is state.to_act else ""
    return Post(text, footer=time_left, pings=pings(player, by=None), name=f"ping-{record.id}-{record.seq}")


def time_given(record: MatchRecord) -> Post:
    giver, taker = side(record, record.state.to_act.opponent), side(record, record.state.to_act)
    return Post(f"-# ⏳ {giver} gave {taker} another {duration(record.terms.pace.gift_seconds)}.")


def scene_of(frame: Frame) -> Scene:
    state, play, viewer = frame.state, frame.last_play, _viewer(frame)
    style = style_of(frame.record.players[viewer].preferences)
    scene = Scene.of(state.seen_by(state.to_act), state.to_act, state.stakes, style)
    scene = replace(scene, doubled=state.phase is Phase.DOUBLED, dice=state.dice)
    scene = scene if viewer is state.to_act else scene.renumbered()
    return replace(scene, arrows=play.steps, arrows_by=play.by) if play else scene


def with_draft(scene: Scene, draft: Draft) -> Scene:
    if not draft.steps:
        return scene
    return replace(scene.after(Play(draft.steps, draft.position)), spent=tuple(step.die for step in draft.steps))


def _viewer(frame: Frame) -> Color:
    """Whose numbers the picture and the text use. Against the computer, the member is White."""
    if frame.record.against_computer:
        return Color.WHITE
    outcome = frame.state.outcome
    return outcome.winner if outcome and outcome.winner else frame.state.to_act


def _numbering(frame: Frame) -> str:
    return "-# The numbers follow whoever is to play." if frame.newcomers else ""


def _story(frame: Frame) -> str:
    return story.tell(frame.record, frame.news, _viewer(frame), frame.forced)


def _time_left(frame: Frame) -> str:
    record, color, deadline = frame.record, frame.state.to_act, frame.deadline
    if not deadline:
        return ""
    if frame.is_reminder and (user_id := record.players[color].user_id):
        return f"⏰ <@{user_id}>, your time runs out {when(deadline)}."
    if record.excused_until(color, frame.now) == record.break_until:
        return f"-# ⏸️ The tournament is paused until {when(record.break_until, 'f')}. Time runs out {when(deadline)}"
    if until := record.away_until(color, frame.now):
        return f"-# 🏖️ {name(record.players[color])} is away until {when(until, 'f')}. Time runs out {when(deadline)}"
    reserve = record.reserve_seconds
    if record.terms.pace.is_slow and reserve:
        return f"-# Time runs out {when(deadline)} · the reserve is used from {when(deadline - reserve, 'f')}"
    if record.terms.pace.is_slow:
        return f"-# Time runs out {when(deadline)}"
    left = f"{int(reserve) // 60}:{int(reserve) % 60:02}"
    return f"-# Turn ends {when(deadline - reserve)} · then {left} of reserve · time runs out {when(deadline)}"


def _passing_remark(frame: Frame) -> str:
    state = frame.state
    if state.outcome:
        return story.score_text(state)
    if state.dice and not state.offer:
        forced = len(Draft.begin(state.position, state.dice).completions) == 1
        rolled = f"{side(frame.record, state.on_roll)} rolled {dice_text(state.dice)}"
        return f"{rolled}: only one play is legal." if forced else f"{rolled}."
    return ""


def _prompt(frame: Frame, draft: Draft | None) -> str:
    record, state = frame.record, frame.state
    player = record.players[state.to_act]
    offered_by_actor = state.offer and state.offer.by is state.to_act
    who = f"{DISCS[state.to_act]} {name(player) if offered_by_actor else call(player)}"
    if state.dice and draft:
        steps = f": `{write_steps(draft.steps)}`" if draft.steps else ""
        note = story.dice_note(draft.steps, state.dice, is_last=not draft.position.pips) if draft.is_complete else ""
        prompt = f"{who} to play **{dice_text(state.dice)}**{steps}{note}"
    elif state.phase is Phase.DOUBLED:
        stake = count(state.cube.value, "point")
        prompt = f"{who}: **take** and play for {state.cube.value * 2}, or **pass** and lose {stake}?"
    else:
        prompt = f"{who} to **roll** or **double**"
    if state.offer:
        answerer = state.offer.by.opponent
        prompt += f"\n{DISCS[answerer]} {call(record.players[answerer])} may accept the resignation until play goes on."
    return prompt
