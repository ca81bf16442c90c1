"""A review: how each player did, and the ways into the viewer."""

import asyncio
from dataclasses import replace
from itertools import accumulate

from bot.chat.messages.study.advice import signed
from bot.chat.messages.study.cursor import Cursor, Mode
from bot.chat.messages.words import DISCS, count, literal
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.club.study.moments import place_of
from bot.club.study.reviews import Reviewed
from bot.render.chart import Blunder, draw_chances
from engine.color import Color

_MOST_REMARKS = 10


def who(reviewed: Reviewed, color: Color) -> str:
    return f"{DISCS[color]} **{literal(reviewed.names[color])}**"


async def summary(reviewed: Reviewed, start: Cursor) -> Post:
    review, transcript = reviewed.review, reviewed.transcript
    lines = ["### Review"]
    for color in Color:
        player = review.players[color]
        rating = "no decisions to grade" if player.pr is None else f"**PR {player.pr:.1f}**"
        lines += [
            f"{who(reviewed, color)} · {rating} · luck {signed(player.luck, 2)}",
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
    doors = [Button("Step through", start.target())]
    if review.mistakes:
        worst = replace(start, at=place_of(review.mistakes[0]), mode=Mode.WORST_FIRST)
        doors.insert(0, Button("Worst mistakes", worst.target(), Style.PRIMARY))
    return Post("\n".join(lines), Picture(png, alt_text), "\n".join([key, *remarks]), [doors])


def _verdict(reviewed: Reviewed) -> str:
    """Whether the dice were to blame: luck and errors are both in equity, so they can be weighed."""
    white, red = reviewed.review.players.both
    luck, skill = white.luck - red.luck, red.equity_lost - white.equity_lost
    luckier, better = (who(reviewed, Color.WHITE if edge > 0 else Color.RED) for edge in (luck, skill))
    return (
        f"The dice favoured {luckier} by {abs(luck):.2f}, and {better} gave away {abs(skill):.2f} less in errors, "
        f"so {'luck' if abs(luck) > abs(skill) else 'skill'} counted for more."
    )
