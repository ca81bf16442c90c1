"""Puzzles: posing one, grading it, and revealing the daily one."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture
from bot.chat.messages.play.board import with_draft
from bot.chat.messages.play.move_buttons import MoveButtons
from bot.chat.messages.play.taps import followed_by, pictured, read
from bot.chat.messages.study.advice import best_play_text
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.study.positions import ids_button, jargon_of, pack, question_text, scene_to_decide, stakes_text
from bot.chat.messages.words import name, small, when
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.chat.transport.routing import Target
from bot.club.study.practice import Verdict
from bot.club.study.puzzles import Explanation
from bot.coach.jargon import Jargon
from bot.model.study.puzzles import Answer, CubeChoice, DailyPuzzle, PracticeItem, Puzzle, Vote, answer_text
from bot.model.study.topics import Topic
from bot.render.board.scene import BoardStyle
from engine.notation import write_steps
from engine.plays import Play
from engine.text import Number, Percent, Text, Words, joined, laid_out, lines, plural, say, say_as, sentences

TOPICS = (None, *Topic)
"""Buttons hold a place in this."""
_LISTED = 5
_BEST_CHOICES = {
    CubeChoice.DOUBLE: say("It is best to **double**."),
    CubeChoice.NO_DOUBLE: say("It is best **not to double**."),
    CubeChoice.TAKE: say("It is best to **take**."),
    CubeChoice.PASS: say("It is best to **pass**."),
}
_DAILY_TITLE = laid_out("### 🧩 {}", say("Daily puzzle"))
_NOT_NOW = Button(say("Not now"), routes.DISMISS())
"""It has the last row, where the finger is when the question appears."""


class _Routes(NamedTuple):
    """Each lacks only its last numbers."""

    step: Callable[..., Target]
    confirm: Callable[..., Target]
    choose: Callable[..., Target]


def practice(item: PracticeItem, topic: Topic | None, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    source = say("You added this position.") if item.chosen else say("This position is from the built-in set.")
    if item.match_id:
        source = say("You went wrong here in match {number}.", number=item.match_id)
    three = routes.STEP_TOPIC, routes.CONFIRM_TOPIC, routes.CUBE_PRACTICE
    to = _Routes(*(partial(each, item.id, item.answers, TOPICS.index(topic)) for each in three))
    # Translators: a heading. {kind} is a kind of decision, such as "race".
    title = say("Practice: {kind}", kind=topic.label) if topic else say_as("a heading", "Practice")
    return _posed(lines(laid_out("### 🎓 {}", title), source), item.puzzle, style, codes, to)


def answer_sheet(daily: DailyPuzzle, style: BoardStyle, codes: tuple[int, ...]) -> Post:
    to = _Routes(*(partial(each, daily.id) for each in (routes.STEP_DAILY, routes.CONFIRM_DAILY, routes.CUBE_DAILY)))
    return _posed(_DAILY_TITLE, daily.puzzle, style, codes, to)


def receipt(daily: DailyPuzzle, given: Answer) -> Words:
    # Translators: {answer} is a play in notation, or a button's label such as "No double".
    return sentences(say("Your answer, {answer}, is in.", answer=answer_text(given)), _revealed(daily))


def graded(puzzle: Puzzle, given: Answer, verdict: Verdict, topic: Topic | None, style: BoardStyle) -> Post:
    explanation, loss, jargon = verdict.explanation, None, Jargon.NONE
    if puzzle.is_best(given):
        # Translators: the heading over a correct answer.
        text = lines(laid_out("### ✅ {}", say_as("an answer", "Right")), _best(puzzle, explanation))
    elif verdict.is_solved:
        # Translators: each is a play in notation, or a button's label such as "No double".
        near = say(
            "{answer} is about as good as the best, {best}.", answer=answer_text(given), best=answer_text(puzzle.best)
        )
        text = lines(laid_out("### ✅ {}", say("Good enough")), near)
    else:
        # Translators: {answer} is a play in notation, or a button's label such as "No double".
        chosen = say("Your answer: {answer}.", answer=answer_text(given))
        text = lines(laid_out("### ❌ {}", say("Not quite")), sentences(chosen, _best(puzzle, explanation)))
        if explanation.loss is not None:
            loss, jargon = say("Your answer loses {loss} in equity.", loss=Number(explanation.loss, 3)), Jargon.EQUITY
    # Translators: it will be asked again. {when} is a time from now, such as "in 3 days".
    returns = say("This position comes back {when}.", when=when(verdict.returns_at))
    onward = Button(say("Next"), routes.PRACTICE_TOPIC(TOPICS.index(topic)), Style.PRIMARY)
    return Post(
        text,
        _solution(puzzle, style),
        lines(explanation.reason.text, small(sentences(loss, returns))),
        [_closer_look(puzzle, jargon | explanation.reason.jargon), [onward]],
    )


def question(daily: DailyPuzzle) -> Post:
    puzzle = daily.puzzle
    return Post(
        _DAILY_TITLE,
        board_picture(scene_to_decide(puzzle.setup, BoardStyle())),
        lines(_question(puzzle), small(sentences(say("Your answer is private, and counts once."), _revealed(daily)))),
        # Translators: a verb: give an answer to the puzzle.
        [[Button(say("Answer"), routes.DAILY(daily.id), Style.PRIMARY)]],
    )


def reveal(daily: DailyPuzzle, votes: list[Vote], explanation: Explanation) -> Post:
    puzzle = daily.puzzle
    # Translators: that of the previous daily puzzle.
    title = laid_out("### {}", say("The last puzzle's answer"))
    return Post(
        lines(title, _best(puzzle, explanation), explanation.reason.text),
        _solution(puzzle, BoardStyle()),
        _tally(puzzle, votes) if votes else say("Nobody answered."),
        [_closer_look(puzzle, explanation.reason.jargon)],
    )


def _tally(puzzle: Puzzle, votes: list[Vote]) -> Words:
    solvers = [each for each in votes if each.streak]
    # Translators: so many of the members who answered found the best answer. {count} may be 0.
    shown = [
        plural(
            "**{count} of {total}** found it.",
            "**{count} of {total}** found it.",
            len(solvers),
            total=Number(len(votes)),
        )
    ]
    for play, times in Counter(each.play for each in votes).most_common(_LISTED):
        # Translators: how many members gave one answer to a puzzle.
        tally = plural("{count} vote", "{count} votes", times)
        mark = " ✅" * (play == str(puzzle.best))
        shown.append(laid_out("- {} · {} ({}){}", answer_text(play), tally, Percent(times / len(votes)), mark))
    if solvers:
        streaks = joined(", ", (laid_out("{} ({})", name(each.player), each.streak) for each in solvers[:_LISTED]))
        # Translators: {players} is a list of names, each with a number of daily puzzles: "Ann (3), Bob (1)".
        shown.append(laid_out("\n🔥 {}", say("**Solved in a row:** {players}", players=streaks)))
    return lines(*shown)


def _revealed(daily: DailyPuzzle) -> Text:
    # Translators: the best answer. {when} is a time from now, such as "in 5 hours".
    return say("The best is revealed {when}.", when=when(daily.closes_at))


def _posed(title: Words, puzzle: Puzzle, style: BoardStyle, codes: tuple[int, ...], to: _Routes) -> Post:
    """Played with the same buttons as a match."""
    scene = scene_to_decide(puzzle.setup, style)
    if puzzle.choices:
        choices = [Button(each.label, to.choose(number)) for number, each in enumerate(puzzle.choices)]
        return Post(title, board_picture(scene), _question(puzzle), [choices, [_NOT_NOW]])
    taps = followed_by(*read(codes))
    draft = pictured(puzzle.draft, taps)
    steps = f"`{write_steps(draft.steps)}`" if draft.steps else ""
    moves = MoveButtons(draft, taps, to.step, to.confirm)
    picture = board_picture(with_draft(scene, draft))
    return Post(title, picture, sentences(_question(puzzle), steps), [moves.rows, [moves.undo]])


def _solution(puzzle: Puzzle, style: BoardStyle) -> Picture:
    scene = scene_to_decide(puzzle.setup, style)
    return board_picture(scene.after(puzzle.best) if isinstance(puzzle.best, Play) else scene)


def _best(puzzle: Puzzle, explanation: Explanation) -> Words:
    if isinstance(puzzle.best, CubeChoice):
        return _BEST_CHOICES[puzzle.best]
    if explanation.runner_up:
        # Translators: the second-best play, in notation.
        return sentences(
            best_play_text(puzzle.best), say("The next best is `{play}`.", play=str(explanation.runner_up))
        )
    return best_play_text(puzzle.best)


def _closer_look(puzzle: Puzzle, jargon: Jargon) -> list[Button]:
    setup = puzzle.setup
    return [
        Button(say("Analysis"), routes.BEST(*pack(setup))),
        ids_button(setup),
        glossary_button(jargon_of(setup) | jargon),
    ]


def _question(puzzle: Puzzle) -> Words:
    """A cube decision turns on the score, so that is spelt out."""
    setup = puzzle.setup
    if not puzzle.choices:
        return question_text(setup)
    asked = sentences(question_text(setup), None if setup.doubled else say("Double, or not?"))
    return lines(asked, laid_out("{}.", stakes_text(setup.stakes)))
