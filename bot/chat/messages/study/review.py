"""A review: how each player did, and the ways into the viewer."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from bot.chat.messages import routes
from bot.chat.messages.pictures import drawn
from bot.chat.messages.study.cursor import Cursor, Mode
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.words import DISCS, literal, name, shown_name, signed, small
from bot.chat.transport.post import Button, Picture, Post, Style
from bot.club.study.moments import place_of
from bot.club.study.reviews import Reviewed
from bot.coach.jargon import Jargon
from bot.coach.outside import review_caveats
from bot.coach.review import PlayerReview
from bot.model.players import Member
from bot.render.chart import Blunder, draw_chances
from engine.color import Color
from engine.text import (
    Computed,
    Language,
    Number,
    Percent,
    Text,
    Typed,
    Words,
    laid_out,
    lines,
    plural,
    say,
    say_as,
    sentences,
)

_MOST_REMARKS = 10
_SHORT_NAME = 16
_MOST_CHART_POINTS = 850
"""One for each pixel of its width."""
_JARGON = Jargon.PR | Jargon.DECISION | Jargon.BLUNDER | Jargon.EQUITY | Jargon.LUCK


def who(reviewed: Reviewed, color: Color, *, in_full: bool = False) -> Text:
    called = reviewed.names[color]
    short = Computed(lambda language: literal(_shortened(language.word(called))))
    return laid_out("{} **{}**", DISCS[color], shown_name(called) if in_full else short)


def _shortened(shown: str) -> str:
    if len(shown) <= _SHORT_NAME:
        return shown
    return f"{shown[:_SHORT_NAME].strip().rsplit(' ', 1)[0][: _SHORT_NAME - 1]}…"


def summary(reviewed: Reviewed, start: Cursor) -> Post:
    review = reviewed.review
    # Translators: the heading of a finished match's analysis.
    title = laid_out("### {}", say_as("a heading", "Review"))
    text = lines(title, *(_player(reviewed, color) for color in Color), _verdict(reviewed))
    # Translators: the dots are on a chart. PR is performance rating.
    key = say("Dots are blunders, in their maker's colour. A lower PR is better: under 5 is expert, 25 a beginner.")
    remarks = [laid_out("⚠️ {}", each) for each in (*review_caveats(review), *reviewed.remarks[:_MOST_REMARKS])]
    if hidden := len(reviewed.remarks[_MOST_REMARKS:]):
        # Translators: more warnings about a file.
        remarks.append(
            plural(
                "…and {count} more, which {command} lists.",
                "…and {count} more, which {command} lists.",
                hidden,
                command=Typed("backgammon read"),
            )
        )
    # Translators: go through the match turn by turn.
    doors = [Button(say("Step through"), start.target())]
    if review.mistakes:
        worst = replace(start, at=place_of(review.mistakes[0]), mode=Mode.WORST_FIRST)
        doors.insert(0, Button(say("Worst mistakes"), worst.target(), Style.PRIMARY))
    # Translators: post this private page in the channel.
    share = Button(say("Share"), routes.SHARE_REVIEW(int(start.is_file), start.key))
    glossary = glossary_button(_JARGON | (Jargon.CUBE if any(each.cube_errors for each in review.players.both) else 0))
    return Post(text, _picture(reviewed), lines(small(key), *remarks), [doors, [glossary, share]])


def shared(post: Post, by: Member, doors: Sequence[Button]) -> Post:
    """For the channel. Its own buttons would turn the page for everyone, so `doors` open private ones instead."""
    return replace(post, text=lines(small(say("Shared by {name}", name=name(by))), post.text), rows=[doors])


def review_doors(cursor: Cursor) -> list[Button]:
    """A file opens only for whoever sent it."""
    return [] if cursor.is_file else [Button(say("Review"), routes.REVIEW(cursor.key))]


def _picture(reviewed: Reviewed) -> Picture:
    # Translators: a chart's title, with room for about 45 letters.
    title = (
        say("White's chance of winning the match")
        if reviewed.transcript.length
        else say("White's chance of winning the game")
    )
    chances = reviewed.review.chances
    # Translators: it follows a chart's title, for those who cannot see it. Both are percentages.
    extent = say("Turn by turn, it is between {low} and {high}.", low=Percent(min(chances)), high=Percent(max(chances)))
    return drawn(partial(_chart, title, reviewed), laid_out("{}. {}", title, extent))


def _chart(title: Text, reviewed: Reviewed, language: Language) -> bytes:
    """A very long match is thinned out, so that neither the time nor the longest call of drawing grows with it."""
    chances, mistakes = reviewed.review.chances, reviewed.review.mistakes
    step = math.ceil(len(chances) / _MOST_CHART_POINTS)
    points = [*chances[:-1:step], chances[-1]]
    blunders = [Blunder(math.ceil((each.turn_index + 1) / step), each.by) for each in mistakes if each.is_blunder]
    games = [0, *accumulate(len(game.turns) for game in reviewed.transcript.games)][:-1]
    return draw_chances(title, points, list(dict.fromkeys(blunders)), [start // step for start in games], language)


def _player(reviewed: Reviewed, color: Color) -> Words:
    player = reviewed.review.players[color]
    rating = say("no decisions to grade") if player.pr is None else laid_out("**PR {}**", Number(player.pr, 1))
    return lines(
        laid_out("{} · {}", who(reviewed, color, in_full=True), rating),
        _errors(player) if player.decisions else None,
        _swings(player, is_match=bool(reviewed.transcript.length)),
    )


def _errors(player: PlayerReview) -> Words:
    errors = player.checker_errors + player.cube_errors
    if not errors:
        return plural("No errors in {count} decision.", "No errors in {count} decisions.", player.decisions)
    return sentences(
        plural(
            "Errors: {errors} in {count} decision.",
            "Errors: {errors} in {count} decisions.",
            player.decisions,
            errors=Number(errors),
        ),
        # Translators: a blunder is a big error.
        say("Blunders among them: {blunders}.", blunders=Number(player.blunders)),
        say("Errors with the cube: {errors}.", errors=Number(player.cube_errors)) if player.cube_errors else None,
    )


def _swings(player: PlayerReview, *, is_match: bool) -> Text:
    luck, lost = _luck_and_loss(player, is_match=is_match)
    if is_match:
        # Translators: what the dice and the player's own choices added or took away, as percentages with a sign.
        return say(
            "Winning chances, added up over all turns: {luck} from luck, {skill} from decisions.",
            luck=_swing(luck),
            skill=_swing(-lost),
        )
    return say(
        "Equity, added up over all turns: {luck} from luck, {skill} from decisions.",
        luck=signed(luck, 2),
        skill=signed(-lost, 2),
    )


def _swing(chance: float) -> Text:
    return laid_out("{}{}", "−" if chance < 0 else "+", Percent(abs(chance), 1))


def _luck_and_loss(player: PlayerReview, *, is_match: bool) -> tuple[float, float]:
    """In one unit, so that they can be weighed, and rounded as they are shown."""
    if is_match:
        return round(player.luck_chance, 3), round(player.chance_lost, 3)
    return round(player.luck, 2), round(player.equity_lost, 2)


def _verdict(reviewed: Reviewed) -> Text:
    """Whether the dice were to blame."""
    (white_luck, white_lost), (red_luck, red_lost) = (
        _luck_and_loss(each, is_match=bool(reviewed.transcript.length)) for each in reviewed.review.players.both
    )
    luck, skill = white_luck - red_luck, red_lost - white_lost
    luckier, better = (who(reviewed, Color.WHITE if edge > 0 else Color.RED, in_full=True) for edge in (luck, skill))
    if abs(luck) > abs(skill):
        return say("Luck counted for more than skill, and it favoured {name}.", name=luckier)
    if abs(skill) > abs(luck):
        # Translators: that player lost less by mistakes.
        return say("Skill counted for more than luck, and {name} gave away less.", name=better)
    return say("Luck and skill counted for the same.")
