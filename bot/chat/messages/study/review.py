"""A review: how each player did, and the ways into the viewer."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.chat.messages import routes
from bot.chat.messages.pictures import drawn
from bot.chat.messages.study.cursor import Cursor, Mode
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.words import DISCS, count, literal, name, signed
from bot.chat.transport.post import Button, Post, Style
from bot.club.study.moments import place_of
from bot.club.study.reviews import Reviewed
from bot.coach.jargon import Jargon
from bot.coach.outside import review_caveats
from bot.coach.review import PlayerReview
from bot.model.players import Member
from bot.render.chart import Blunder, draw_chances
from engine.color import Color
from engine.text import say

_MOST_REMARKS = 10
_SHORT_NAME = 16
_MOST_CHART_POINTS = 850
"""One for each pixel of its width."""
_JARGON = Jargon.PR | Jargon.DECISION | Jargon.BLUNDER | Jargon.EQUITY | Jargon.LUCK


def who(reviewed: Reviewed, color: Color, *, in_full: bool = False) -> str:
    shown = reviewed.names[color]
    if len(shown) > _SHORT_NAME and not in_full:
        shown = f"{shown[:_SHORT_NAME].strip().rsplit(' ', 1)[0][: _SHORT_NAME - 1]}…"
    return f"{DISCS[color]} **{literal(shown)}**"


async def summary(reviewed: Reviewed, start: Cursor) -> Post:
    review, transcript = reviewed.review, reviewed.transcript
    is_match = bool(transcript.length)
    lines = ["### Review"]
    for color in Color:
        player = review.players[color]
        rating = "no decisions to grade" if player.pr is None else f"**PR {player.pr:.1f}**"
        lines += [
            f"{who(reviewed, color, in_full=True)} · {rating}",
            _errors(player),
            _swings(player, is_match=is_match),
        ]
    lines.append(_verdict(reviewed))
    title = f"White's chance of winning the {'match' if is_match else 'game'}"
    png = await asyncio.to_thread(_chart, title, reviewed)
    alt_text = f"{title}, turn by turn: between {min(review.chances):.0%} and {max(review.chances):.0%}."
    key = "-# Dots are blunders, in their maker's colour. A lower PR is better: under 5 is expert, 25 a beginner."
    remarks = [f"⚠️ {each}" for each in (*review_caveats(review), *reviewed.remarks[:_MOST_REMARKS])]
    if hidden := len(reviewed.remarks[_MOST_REMARKS:]):
        remarks.append(f"…and {hidden} more, which `backgammon read` lists.")
    doors = [Button(say("Step through"), start.target())]
    if review.mistakes:
        worst = replace(start, at=place_of(review.mistakes[0]), mode=Mode.WORST_FIRST)
        doors.insert(0, Button(say("Worst mistakes"), worst.target(), Style.PRIMARY))
    share = Button(say("Share"), routes.SHARE_REVIEW(int(start.is_file), start.key))
    glossary = glossary_button(_JARGON | (Jargon.CUBE if any(each.cube_errors for each in review.players.both) else 0))
    return Post(
        "\n".join(lines), drawn(lambda _: png, alt_text), "\n".join([key, *remarks]), [doors, [glossary, share]]
    )


def shared(post: Post, by: Member, doors: Sequence[Button]) -> Post:
    """For the channel. Its own buttons would turn the page for everyone, so `doors` open private ones instead."""
    return replace(post, text=f"-# Shared by {name(by)}\n{post.text}", rows=[doors])


def review_doors(cursor: Cursor) -> list[Button]:
    """A file opens only for whoever sent it."""
    return [] if cursor.is_file else [Button(say("Review"), routes.REVIEW(cursor.key))]


def _chart(title: str, reviewed: Reviewed) -> bytes:
    """A very long match is thinned out, so that neither the time nor the longest call of drawing grows with it."""
    chances, mistakes = reviewed.review.chances, reviewed.review.mistakes
    step = math.ceil(len(chances) / _MOST_CHART_POINTS)
    points = [*chances[:-1:step], chances[-1]]
    blunders = [Blunder(math.ceil((each.turn_index + 1) / step), each.by) for each in mistakes if each.is_blunder]
    games = [0, *accumulate(len(game.turns) for game in reviewed.transcript.games)][:-1]
    return draw_chances(title, points, list(dict.fromkeys(blunders)), [start // step for start in games])


def _errors(player: PlayerReview) -> str:
    errors, decisions = player.checker_errors + player.cube_errors, count(player.decisions, "decision")
    if not errors:
        return f"No errors in {decisions}."
    text = f"{count(errors, 'error')} in {decisions}, including {count(player.blunders, 'blunder')}."
    return f"{text} Errors with the cube: {player.cube_errors}." if player.cube_errors else text


def _swings(player: PlayerReview, *, is_match: bool) -> str:
    luck, lost = _luck_and_loss(player, is_match=is_match)
    if is_match:
        dice, decisions = signed(100 * luck, 1), signed(-100 * lost, 1)
        return f"Winning chances, added up over all turns: {dice}% from luck, {decisions}% from decisions."
    return f"Equity, added up over all turns: {signed(luck, 2)} from luck, {signed(-lost, 2)} from decisions."


def _luck_and_loss(player: PlayerReview, *, is_match: bool) -> tuple[float, float]:
    """In one unit, so that they can be weighed, and rounded as they are shown."""
    if is_match:
        return round(player.luck_chance, 3), round(player.chance_lost, 3)
    return round(player.luck, 2), round(player.equity_lost, 2)


def _verdict(reviewed: Reviewed) -> str:
    """Whether the dice were to blame."""
    (white_luck, white_lost), (red_luck, red_lost) = (
        _luck_and_loss(each, is_match=bool(reviewed.transcript.length)) for each in reviewed.review.players.both
    )
    luck, skill = white_luck - red_luck, red_lost - white_lost
    luckier, better = (who(reviewed, Color.WHITE if edge > 0 else Color.RED, in_full=True) for edge in (luck, skill))
    if abs(luck) > abs(skill):
        return f"Luck counted for more than skill, and it favoured {luckier}."
    if abs(skill) > abs(luck):
        return f"Skill counted for more than luck, and {better} gave away less."
    return "Luck and skill counted for the same."
