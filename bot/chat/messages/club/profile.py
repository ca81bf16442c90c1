"""A player's statistics."""

import asyncio

from bot.chat.messages import routes
from bot.chat.messages.pictures import drawn
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.words import count, jump, literal, name, season_name, signed, when
from bot.chat.transport.post import Button, Post
from bot.club.standings.profiles import Profile, streaks, tally
from bot.club.standings.skill import pr_over, weaknesses
from bot.coach.jargon import Jargon
from bot.model.homes import Home
from bot.model.levels import Level
from bot.model.players import Player, Someone
from bot.model.results import Encounter, Result
from bot.model.standings import SeasonRecord, Standing
from bot.render.chart import draw_ratings
from engine.text import say

_LISTED = 5
_RIVALS = 3
_SEASONS = 8
_TREND_MATCHES = 10
_JARGON = Jargon.PR | Jargon.LUCK | Jargon.EQUITY | Jargon.GAMMON | Jargon.KIND


def nothing_yet(home: Home, *, is_own: bool) -> str:
    if home.sees_every_home:
        return "You have not finished a match yet. `/challenge` starts one against the computer."
    if is_own:
        return (
            "You have not finished a match here yet. `/challenge` finds an opponent; add `level` to play the computer."
        )
    return "That player has not finished a match here yet."


async def post(profile: Profile, versus: Someone | None, *, is_computer: bool) -> Post:
    """`is_computer` says that `versus` is the bot, which stands for all of its levels."""
    top = [f"### {name(profile.player)}", *_rating(profile), *_source(profile), *_record(profile), *_skill(profile)]
    recent = profile.encounters
    if versus:
        recent = [each for each in recent if (each.opponent.level if is_computer else _is(each.opponent, versus))]
        rivals = [f"{name(versus)} {_apart([each.result for each in recent])}"]
    else:
        rivals = [
            f"{name(rival)} {_apart([each for each in profile.against_members if each.opponent_id == rival.id])}"
            for rival in profile.rivals()[:_RIVALS]
        ]
    levels = {level: [each.result for each in profile.encounters if each.opponent.level is level] for level in Level}
    won = [season for season, _ in profile.earlier if season.champion and season.champion.id == profile.player.id]
    titles = [*(f"champion of {season_name(season)}" for season in won), *map(literal, profile.titles)]
    lists = {
        "Head to head": rivals,
        "Against the computer": [f"{level.value} {_score(played)}" for level, played in levels.items() if played],
        f"Titles ({len(titles)})": titles[:_LISTED],
        "Earlier seasons": [_earlier(*each) for each in profile.earlier[:_SEASONS]],
    }
    bottom = [f"**{title}:** {', '.join(items)}" for title, items in lists.items() if items]
    bottom += ["**Recent matches**", *map(_line, recent[:_LISTED])] if recent else []
    picture, ratings = None, profile.ratings
    if ratings and profile.season:
        png = await asyncio.to_thread(draw_ratings, f"Rating in season {profile.season.number}", ratings)
        picture = drawn(
            lambda _: png, f"Rating from {ratings[0]:.0f} to {ratings[-1]:.0f}, at best {max(ratings):.0f}."
        )
    buttons = [glossary_button(_JARGON)] if profile.graded else []
    if profile.player.is_guest:
        top.insert(1, "-# A guest: a player with no Discord account.")
        buttons.append(claim_button(profile.player))
    return Post("\n".join(top), picture, "\n".join(bottom), [buttons], is_layout=True)


def claim_button(guest: Player) -> Button:
    return Button(say("This is me"), routes.CLAIM_GUEST(guest.id))


def _is(player: Player, who: Someone) -> bool:
    return player.user_id == who.user_id if who.user_id else player == who


def _rating(profile: Profile) -> list[str]:
    if not profile.season:
        return [
            f"**Rating** in {jump(latest.home, latest.channel_id, None)}: "
            f"{place.standing.shown_points} · rank {place.rank}"
            for latest, place in profile.elsewhere[:_LISTED]
            if latest.channel_id
        ]
    if not (place := profile.place):
        return [f"**Rating:** none yet in {season_name(profile.season)}"]
    standing = place.standing
    return [
        f"**Rating:** {standing.shown_points}{' (provisional)' if place.is_provisional else ''} · "
        f"rank {place.rank} · {standing.wins}–{standing.losses} in {season_name(profile.season)}"
    ]


def _source(profile: Profile) -> list[str]:
    """So that anyone can see a rating that was built on one friend."""
    if not (profile.place and profile.season) or not (source := profile.largest_source()):
        return []
    opponent, points = source
    total = signed(profile.place.standing.rating.points - profile.season.rules.start, 0)
    who = name(opponent) if opponent else "former members"
    return [f"**Most from one opponent:** {points:+.0f} from {who}, of {total} in all this season"]


def _record(profile: Profile) -> list[str]:
    rated = [each for each in profile.against_members if each.is_rated]
    unrated = [each for each in profile.against_members if not each.is_rated]
    lines = []
    if rated:
        run, best = streaks(rated)
        lines += [
            f"**Rated, all seasons:** {_score(rated)} · {count(sum(each.gammons for each in rated), 'gammon')} won",
            f"**Rated streak:** {'won' if run > 0 else 'lost'} the last {abs(run)} · best {count(best, 'win')}",
        ]
    return lines + [f"**Unrated:** {_score(unrated)}"] * bool(unrated)


def _earlier(season: SeasonRecord, standing: Standing) -> str:
    rating = f"{standing.shown_points}{'' if standing.is_ranked else '?'}"
    return f"{season_name(season)} {rating} ({standing.wins}–{standing.losses})"


def _apart(played: list[Result]) -> str:
    rated, unrated = ([each for each in played if each.is_rated == wanted] for wanted in (True, False))
    if not unrated:
        return _score(rated)
    return f"{_score(rated)} (unrated {_score(unrated)})" if rated else f"{_score(unrated)} unrated"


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
        f"**Luck:** {signed(luck, 2)} in equity, in an average match",
        *_weaknesses(graded),
    ]


def _weaknesses(graded: list[Result]) -> list[str]:
    if not (shares := weaknesses(graded)):
        return []
    listed = ", ".join(f"{topic.value} {share:.0%}" for topic, share in shares if round(100 * share))
    return [f"**Loses most in:** {listed} · `/practice kind:{shares[0][0].value}`"]


def _score(played: list[Result]) -> str:
    return "–".join(map(str, tally(played)))


def _line(encounter: Encounter) -> str:
    result = encounter.result
    number = f"Match {result.match_id}"
    if encounter.channel_id:  # An imported one has none.
        number = f"[{number}]({jump(encounter.home, encounter.channel_id, encounter.message_id)})"
    label = " · unrated" * (not result.is_rated) + " · reported" * result.reported
    verb = "beat" if result.won else "lost to"
    return f"- {number}: {verb} {name(encounter.opponent)} {when(result.finished_at)}{label}"
