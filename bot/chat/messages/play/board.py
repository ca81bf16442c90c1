"""The message that follows every turn: what happened, the picture, whose turn it is, and the buttons."""

from dataclasses import replace
from functools import partial

from bot.chat.messages.pictures import board_picture, style_of
from bot.chat.messages.play import closing, controls, story
from bot.chat.messages.play.taps import Taps, pictured
from bot.chat.messages.words import DISCS, call, duration, labelled, link, name, pings, side, small, when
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
from engine.text import (
    Text,
    Words,
    laid_out,
    lines,
    plural,
    say,
    sentences,
)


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
    prompt = lines(_prompt(frame, draft), _open_offer(frame), _numbering(frame), _time_left(frame))
    notified = (
        NOBODY if record.excused_until(state.awaited, frame.now) else pings(record.players[state.awaited], by=None)
    )
    if frame.deadline and frame.is_reminder and (user_id := record.players[state.to_act].user_id):
        notified = Pings([user_id], by=None)  # Turning off pings does not turn off the one warning before a loss.
    return Post(text, board_picture(scene), prompt, [partial(controls.turn_rows, frame, draft, taps)], notified)


def awaits_member(frame: Frame) -> bool:
    """Only then does a board have buttons."""
    return not (frame.state.is_over or frame.record.players[frame.state.awaited].level)


def retired(frame: Frame, taps: Taps = (), footer: Words = "") -> Post:
    """A board that has been answered: its story without the question. It keeps its picture, as `taps` left that."""
    state = frame.state
    if taps and state.dice:
        steps = pictured(Draft.begin(state.position, state.dice), taps).steps
        # Translators: the steps are notation. The player had tapped them on the board's buttons, without confirming.
        tapped = say("{name} tapped {steps}", name=side(frame.record, state.on_roll), steps=f"`{write_steps(steps)}`")
        footer = lines(tapped, footer)
    return Post(_story(frame), footer=footer, is_classic=True)


def retired_layout(frame: Frame, footer: Words = "") -> Post:
    """The same in the newer component system, where an edit must bring the picture again."""
    return Post(_story(frame), board_picture(scene_of(frame)), footer)


def copy(frame: Frame) -> Post:
    """For anyone but the awaited player: it has no buttons for the turn, and leaves a half-made play alone."""
    state, who, where = frame.state, side(frame.record, frame.state.to_act), link(frame.record)
    if state.dice:
        footer = say(
            "{name} to play **{dice}**, on [their board]({link}).", name=who, dice=dice_text(state.dice), link=where
        )
    else:
        footer = say("{name} to decide, on [their board]({link}).", name=who, link=where)
    return Post(_story(frame), board_picture(scene_of(frame)), footer, [controls.give_time(frame)], is_classic=True)


def ping(frame: Frame) -> Post:
    """For a player who was there when their board came, and has gone quiet since."""
    record, state = frame.record, frame.state
    player = record.players[state.awaited]
    your_turn = say("{name}, it is [your turn]({link}).", name=_called(record, state.awaited), link=link(record))
    text = lines(*_told(frame)[:1], your_turn)
    time_left = _time_left(frame) if record.terms.pace.is_slow and state.awaited is state.to_act else ""
    return Post(text, footer=time_left, pings=pings(player, by=None), name=f"ping-{record.id}-{record.seq}")


def time_given(record: MatchRecord) -> Post:
    giver, taker = side(record, record.state.to_act.opponent), side(record, record.state.to_act)
    gift = duration(record.terms.pace.gift_seconds)
    # Translators: the time is like "2 minutes".
    text = say("{giver} gave {taker} more time: {time}.", giver=giver, taker=taker, time=gift)
    return Post(small(laid_out("⏳ {}", text)))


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


def _numbering(frame: Frame) -> Words:
    # Translators: the numbers of the board's points, which are counted from the side of the player whose turn it is.
    return small(say("The numbers follow whoever is to play.")) if frame.newcomers else ""


def _told(frame: Frame) -> list[Words]:
    return story.tell(frame.record, frame.news, _viewer(frame), frame.forced)


def _story(frame: Frame) -> Words:
    return story.fitted(_told(frame))


def _called(record: MatchRecord, color: Color) -> Text:
    return laid_out("{} {}", DISCS[color], call(record.players[color]))


def _time_left(frame: Frame) -> Words:
    record, color, deadline = frame.record, frame.state.to_act, frame.deadline
    if not deadline:
        return ""
    end, reserve = when(deadline), record.reserve_seconds
    if frame.is_reminder and (user_id := record.players[color].user_id):
        # Translators: Discord words "when" for the reader, like "in 2 hours".
        return laid_out("⏰ {}", say("{name}, your time runs out {when}.", name=f"<@{user_id}>", when=end))
    if not (excuse := _excuse(frame)) and not record.terms.pace.is_slow:
        # Translators: small print under every board, so keep it short. Discord words the turn's end and "when", like
        # "in 20 seconds". The reserve is the time in hand after that, like 2:00.
        return small(
            say(
                "Turn ends {turn_end} · then {reserve} of reserve · time runs out {when}",
                turn_end=when(deadline - reserve),
                reserve=f"{int(reserve) // 60}:{int(reserve) % 60:02}",
                when=end,
            )
        )
    # Translators: Discord words "when" for the reader, like "in 2 hours".
    runs_out = say("Time runs out {when}", when=end)
    if excuse or not reserve:
        return small(sentences(excuse, runs_out))
    # Translators: the reserve is the time in hand once a turn's own is used up. The date has a time of day too.
    return small(
        laid_out("{} · {}", runs_out, say("the reserve is used from {date}", date=when(deadline - reserve, "f")))
    )


def _excuse(frame: Frame) -> Text | None:
    """Why the clock waits, if it does."""
    record, color = frame.record, frame.state.to_act
    if record.excused_until(color, frame.now) == record.break_until:
        return laid_out("⏸️ {}", say("The tournament is paused until {date}.", date=when(record.break_until, "f")))
    if until := record.away_until(color, frame.now):
        return laid_out(
            "🏖️ {}", say("{name} is away until {date}.", name=name(record.players[color]), date=when(until, "f"))
        )
    return None


def _passing_remark(frame: Frame) -> Words:
    state = frame.state
    if state.outcome:
        return story.score_text(state)
    if not state.dice or state.offer:
        return ""
    who, roll = side(frame.record, state.on_roll), dice_text(state.dice)
    if len(Draft.begin(state.position, state.dice).completions) == 1:
        return say("{name} rolled {dice}: only one play is legal.", name=who, dice=roll)
    return say("{name} rolled {dice}.", name=who, dice=roll)


def _prompt(frame: Frame, draft: Draft | None) -> Text:
    record, state = frame.record, frame.state
    offered_by_actor = state.offer and state.offer.by is state.to_act
    who = side(record, state.to_act) if offered_by_actor else _called(record, state.to_act)
    if state.dice and draft:
        # Translators: under nearly every board, so keep it short: it is this player's turn, with dice like 6-5. A colon
        # and the steps tapped so far may follow.
        prompt = say("{name} to play **{dice}**", name=who, dice=dice_text(state.dice))
        if draft.steps:
            prompt = labelled(prompt, f"`{write_steps(draft.steps)}`")
        note = story.dice_note(draft.steps, state.dice, is_last=not draft.position.pips) if draft.is_complete else None
        return story.noted(prompt, note)
    if state.phase is Phase.DOUBLED:
        # Translators: the bold words are the buttons below. The stake is the cube's new value: 2, 4, 8 and so on.
        return plural(
            "{name}: **take** and play for {stake}, or **pass** and lose {count} point?",
            "{name}: **take** and play for {stake}, or **pass** and lose {count} points?",
            state.cube.value,
            name=who,
            stake=state.cube.value * 2,
        )
    # Translators: it is this player's turn. The bold words are the buttons below.
    return say("{name} to **roll** or **double**", name=who)


def _open_offer(frame: Frame) -> Text | None:
    if not (offer := frame.state.offer):
        return None
    return say("{name} may accept the resignation until play goes on.", name=_called(frame.record, offer.by.opponent))
