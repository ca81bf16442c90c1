"""A member's statistics."""

import asyncio

from bot.chat.messages.study.advice import signed
from bot.chat.messages.words import count, jump, literal, name, when
from bot.chat.transport.post import Picture, Post
from bot.club.standings.profiles import Profile, streaks, tally
from bot.club.standings.skill import pr_over
from bot.model.levels import Level
from bot.model.players import Member
from bot.model.results import Encounter, Result
from bot.render.chart import draw_ratings

_LISTED = 5
_RIVALS = 3
_TREND_MATCHES = 10


async def post(profile: Profile, versus: Member | None, *, is_computer: bool) -> Post:
    """`is_computer` says that `versus` is the bot, which stands for all of its levels."""
    top = [f"### {name(profile.player)}", _rating(profile), *_record(profile), *_skill(profile)]
    recent = profile.encounters
    if versus:
        recent = [
            each for each in recent if (each.opponent.level if is_computer else each.opponent.user_id == versus.user_id)
        ]
        rivals = [f"{name(versus)} {_score([each.result for each in recent])}"]
    else:
        rivals = [
            f"{name(rival)} {_score([each for each in profile.against_members if each.opponent_id == rival.id])}"
            for rival in profile.rivals()[:_RIVALS]
        ]
    levels = {level: [each.result for each in profile.encounters if each.opponent.level is level] for level in Level}
    lists = {
        "Head to head": rivals,
        "Against the computer": [f"{level.value} {_score(played)}" for level, played in levels.items() if played],
        f"Titles ({len(profile.titles)})": [literal(title) for title in profile.titles[:_LISTED]],
    }
    bottom = [f"**{title}:** {', '.join(items)}" for title, items in lists.items() if items]
    bottom += ["**Recent matches**", *map(_line, recent[:_LISTED])] if recent else []
    picture, ratings = None, profile.ratings
    if ratings:
        png = await asyncio.to_thread(draw_ratings, f"Rating in season {profile.season}", ratings)
        picture = Picture(png, f"Rating from {ratings[0]:.0f} to {ratings[-1]:.0f}, at best {max(ratings):.0f}.")
    return Post("\n".join(top), picture, "\n".join(bottom), is_layout=True)


def _rating(profile: Profile) -> str:
    place = profile.place
    if not place:
        return f"**Rating:** none yet in season {profile.season}"
    standing = place.standing
    return (
        f"**Rating:** {standing.rating.points:.0f}{' (provisional)' if place.is_provisional else ''} · "
        f"rank {place.rank} · {standing.wins}–{standing.losses} in season {profile.season}"
    )


def _record(profile: Profile) -> list[str]:
    played = profile.against_members
    if not played:
        return []
    run, best = streaks(played)
    return [
        f"**Against members:** {_score(played)} · {count(sum(each.gammons for each in played), 'gammon')} won",
        f"**Streak:** {'won' if run > 0 else 'lost'} the last {abs(run)} · best {count(best, 'win')}",
    ]


def _skill(profile: Profile) -> list[str]:
    graded = profile.graded
    recent, earlier = graded[:_TREND_MATCHES], graded[_TREND_MATCHES : 2 * _TREND_MATCHES]
    now, before = pr_over(recent), pr_over(earlier)
    if now is None:
        return []
    trend = "" if before is None else f", {'better' if now <= before else 'worse'} than {before:.1f} before"
    luck = sum(each.luck or 0 for each in graded) / len(graded)
    return [
        f"**PR:** {now:.1f} over {count(len(recent), 'recent match', 'recent matches')}{trend}",
        f"**Luck:** {signed(luck, 2)} a match",
    ]


def _score(played: list[Result]) -> str:
    return "–".join(map(str, tally(played)))


def _line(encounter: Encounter) -> str:
    result = encounter.result
    link = jump(result.guild_id, encounter.channel_id or 0, encounter.message_id)
    verb = "beat" if result.won else "lost to"
    return f"- [Match {result.match_id}]({link}): {verb} {name(encounter.opponent)} {when(result.finished_at)}"
