"""A review: a summary page, then one page for each of the worst mistakes."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from bot.chat.messages.pictures import board_picture
from bot.chat.messages.study.advice import signed
from bot.chat.messages.study.positions import ids_button
from bot.chat.messages.words import DISCS, count, literal
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.chat.transport.routing import Target
from bot.club.study.reviews import Reviewed
from bot.coach.contrast import contrast
from bot.coach.outside import moment_of
from bot.coach.review import Mistake, MistakeKind
from bot.render.board.scene import BoardStyle, Scene
from bot.render.chart import Blunder, draw_chances
from engine.color import Color
from engine.dice import dice_text

_MOST_MISTAKES = 20
_MOST_REMARKS = 10
_CUBE_MISTAKES = {
    MistakeKind.MISSED_DOUBLE: "rolled, when it was right to **double**",
    MistakeKind.WRONG_DOUBLE: "doubled, when it was right to **roll**",
    MistakeKind.WRONG_TAKE: "took, when it was right to **pass**",
    MistakeKind.WRONG_PASS: "passed, when it was right to **take**",
}


async def page(reviewed: Reviewed, number: int, to_page: Callable[[int], Target], style: BoardStyle) -> Post:
    """Page 0 is the summary."""
    mistakes = reviewed.review.mistakes[:_MOST_MISTAKES]
    if not 0 < number <= len(mistakes):
        onward = [Button("Worst mistakes", to_page(1), Style.PRIMARY)] if mistakes else []
        return replace(await _summary(reviewed), rows=[onward])
    pager = [
        Button("Previous" if number > 1 else "Summary", to_page(number - 1)),
        Button("Next", to_page(number + 1), Style.PRIMARY, disabled=number == len(mistakes)),
        *([Button("Summary", to_page(0))] if number > 1 else []),
        ids_button(moment_of(mistakes[number - 1])),
    ]
    post = await _mistake(reviewed, mistakes[number - 1], style)
    return replace(post, text=f"### Mistake {number} of {len(mistakes)}\n{post.text}", rows=[pager])


def remark(mistake: Mistake) -> str:
    """One line on a mistake, to follow its maker's name."""
    cost = f"{'a blunder' if mistake.is_blunder else 'an error'} of {mistake.loss:.3f}"
    turn = mistake.turn
    if mistake.best_play and turn.play and turn.dice:
        return f"played {dice_text(turn.dice)} `{turn.play}`, {cost}. Best was `{mistake.best_play}`."
    return f"{_CUBE_MISTAKES[mistake.kind]}: {cost}."


def _who(reviewed: Reviewed, color: Color) -> str:
    return f"{DISCS[color]} **{literal(reviewed.names[color])}**"


async def _summary(reviewed: Reviewed) -> Post:
    review, transcript = reviewed.review, reviewed.transcript
    lines = ["### Review"]
    for color in Color:
        player = review.players[color]
        rating = "no decisions to grade" if player.pr is None else f"**PR {player.pr:.1f}**"
        lines += [
            f"{_who(reviewed, color)} · {rating} · luck {signed(player.luck, 2)}",
            f"{count(player.checker_errors, 'checker error')} and {count(player.cube_errors, 'cube error')} "
            f"in {count(player.decisions, 'decision')}; {count(player.blunders, 'blunder')}",
        ]
    lines.append(_verdict(reviewed))
    title = f"White's chance of winning the {'match' if transcript.length else 'game'}"
    blunders = [Blunder(each.turn_index + 1, each.by) for each in review.mistakes if each.is_blunder]
    games = [0, *accumulate(len(game.turns) for game in transcript.games)][:-1]
    png = await asyncio.to_thread(draw_chances, title, review.chances, blunders, games)
    alt_text = f"{title}, turn by turn: between {min(review.chances):.0%} and {max(review.chances):.0%}."
    key = "-# Dots are blunders, in their maker's colour. A lower PR is better: under 5 is expert, 25 a beginner."
    remarks = [f"⚠️ {each}" for each in reviewed.remarks[:_MOST_REMARKS]]
    if hidden := len(reviewed.remarks[_MOST_REMARKS:]):
        remarks.append(f"…and {hidden} more, which `backgammon read` lists.")
    return Post("\n".join(lines), Picture(png, alt_text), "\n".join([key, *remarks]))


def _verdict(reviewed: Reviewed) -> str:
    """Whether the dice were to blame: luck and errors are both in equity, so they can be weighed."""
    white, red = reviewed.review.players.both
    luck, skill = white.luck - red.luck, red.equity_lost - white.equity_lost
    luckier, better = (_who(reviewed, Color.WHITE if edge > 0 else Color.RED) for edge in (luck, skill))
    return (
        f"The dice favoured {luckier} by {abs(luck):.2f}, and {better} gave away {abs(skill):.2f} less in errors, "
        f"so {'luck' if abs(luck) > abs(skill) else 'skill'} counted for more."
    )


async def _mistake(reviewed: Reviewed, mistake: Mistake, style: BoardStyle) -> Post:
    turn, best = mistake.turn, mistake.best_play
    text = f"Game {mistake.game_number}: {_who(reviewed, mistake.by)} {remark(mistake)}"
    scene = Scene.of_setup(moment_of(mistake), style)
    if not (best and turn.play):
        return Post(text, await board_picture(scene))
    return Post(
        f"{text}\n{contrast(turn.position, turn.play, best)}\n\n**Played** `{turn.play}`",
        await board_picture(scene.after(turn.play)),
        second=(f"**Best** `{best}`", await board_picture(scene.after(best))),
    )
