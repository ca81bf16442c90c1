"""A player's statistics."""

from collections.abc import Sequence
from functools import partial

from bot.chat.messages import routes
from bot.chat.messages.pictures import drawn
from bot.chat.messages.study.glossary import glossary_button
from bot.chat.messages.words import bold, jump, labelled, name, season_name, shown_name, signed, small, when
from bot.chat.transport.post import Button, Picture, Post
from bot.club.standings.profiles import Profile, streaks, tally
from bot.club.standings.skill import pr_over, weaknesses
from bot.coach.jargon import Jargon
from bot.model.homes import Home
from bot.model.levels import Level
from bot.model.players import Player, Someone
from bot.model.results import Encounter, Result
from bot.model.standings import SeasonRecord, Standing
from bot.render.chart import draw_ratings
from engine.text import Number, Percent, Text, Typed, Words, joined, laid_out, lines, plural, say, say_as

_LISTED = 5
_RIVALS = 3
_SEASONS = 8
_TREND_MATCHES = 10
_JARGON = Jargon.PR | Jargon.LUCK | Jargon.EQUITY | Jargon.GAMMON | Jargon.KIND


def nothing_yet(home: Home, *, is_own: bool) -> Text:
    if home.sees_every_home:
        return say("You have not finished a match yet. `/challenge` starts one against the computer.")
    if is_own:
        return say(
            "You have not finished a match here yet. `/challenge` finds an opponent; add `level` to play the computer."
        )
    return say("That player has not finished a match here yet.")


def post(profile: Profile, versus: Someone | None, *, is_computer: bool) -> Post:
    """`is_computer` says that `versus` is the bot, which stands for all of its levels."""
    player, recent = profile.player, profile.encounters
    top = lines(
        laid_out("### {}", name(player)),
        small(say("A guest: a player with no Discord account.") if player.is_guest else None),
        *(*_rating(profile), _source(profile), *_record(profile), *_skill(profile)),
    )
    if versus:
        recent = [each for each in recent if (each.opponent.level if is_computer else _is(each.opponent, versus))]
        rivals = [_against(versus, [each.result for each in recent])]
    else:
        rivals = [
            _against(rival, [each for each in profile.against_members if each.opponent_id == rival.id])
            for rival in profile.rivals()[:_RIVALS]
        ]
    played = {level: [each.result for each in profile.encounters if each.opponent.level is level] for level in Level}
    levels = [laid_out("{} {}", level.label, _score(results)) for level, results in played.items() if results]
    won = [season for season, _ in profile.earlier if season.champion and season.champion.id == player.id]
    titles = [*map(_championship, won), *map(shown_name, profile.titles)]
    earlier = [_earlier(*each) for each in profile.earlier[:_SEASONS]]
    bottom = lines(
        say("**Head to head:** {scores}", scores=_commas(rivals)) if rivals else None,
        say("**Against the computer:** {scores}", scores=_commas(levels)) if levels else None,
        # Translators: the seasons and tournaments that a player has won, and how many.
        say("**Titles ({number}):** {titles}", number=len(titles), titles=_commas(titles[:_LISTED]))
        if titles
        else None,
        say("**Earlier seasons:** {seasons}", seasons=_commas(earlier)) if earlier else None,
        bold(say("Recent matches")) if recent else None,
        *map(_line, recent[:_LISTED]),
    )
    buttons = [glossary_button(_JARGON)] if profile.graded else []
    if player.is_guest:
        buttons.append(claim_button(player))
    return Post(top, _chart(profile), bottom, [buttons], is_layout=True)


def claim_button(guest: Player) -> Button:
    return Button(say("This is me"), routes.CLAIM_GUEST(guest.id))


def _is(player: Player, who: Someone) -> bool:
    return player.user_id == who.user_id if who.user_id else player == who


def _commas(items: Sequence[Words]) -> Words:
    return joined(", ", items)


def _chart(profile: Profile) -> Picture | None:
    if not (profile.season and (ratings := profile.ratings)):
        return None
    first, last, best = map(round, (ratings[0], ratings[-1], max(ratings)))
    return drawn(
        # Translators: the title of a chart.
        partial(draw_ratings, say("Rating in season {number}", number=profile.season.number), ratings),
        # Translators: describes a chart of a player's rating, for those who cannot see it.
        say("Rating from {first} to {last}, at best {best}.", first=first, last=last, best=best),
    )


def _championship(season: SeasonRecord) -> Text:
    if season.plan.name:
        # Translators: in a list of a player's titles. The season is a name such as "Spring 2027".
        return say("champion of {season}", season=season_name(season))
    return say("champion of season {number}", number=season.number)


def _rating(profile: Profile) -> list[Words]:
    if not (season := profile.season):
        return [
            # Translators: the server is a link to it, and the rank is a place on its leaderboard.
            say(
                "**Rating** in {server}: {rating} · rank {rank}",
                server=jump(latest.home, latest.channel_id, None),
                rating=place.standing.shown_points,
                rank=place.rank,
            )
            for latest, place in profile.elsewhere[:_LISTED]
            if latest.channel_id
        ]
    if not (place := profile.place):
        if season.plan.name:
            # Translators: the season is a name that an admin gave it, such as "Spring 2027".
            return [say("**Rating:** none yet in {season}", season=season_name(season))]
        return [say("**Rating:** none yet in season {number}", number=season.number)]
    rating, score = place.standing.shown_points, f"{place.standing.wins}–{place.standing.losses}"
    parts = [
        say("**Rating:** {rating} (provisional)", rating=rating)
        if place.is_provisional
        else say("**Rating:** {rating}", rating=rating),
        # Translators: a place on the leaderboard.
        say("rank {rank}", rank=place.rank),
        # Translators: the score is wins and losses, such as 7–3. The season is a name such as "Spring 2027".
        say("{score} in {season}", score=score, season=season_name(season))
        if season.plan.name
        else say("{score} in season {number}", score=score, number=season.number),
    ]
    return [joined(" · ", parts)]


def _source(profile: Profile) -> Text | None:
    """So that anyone can see a rating that was built on one friend."""
    if not (profile.place and profile.season) or not (source := profile.largest_source()):
        return None
    opponent, gain = source[0], signed(source[1], 0)
    total = signed(profile.place.standing.rating.points - profile.season.rules.start, 0)
    if opponent:
        # Translators: the gain and the total are rating points, such as +24.
        return say(
            "**Most from one opponent:** {gain} from {name}, of {total} in all this season",
            gain=gain,
            name=name(opponent),
            total=total,
        )
    # Translators: the gain and the total are rating points, such as +24.
    return say(
        "**Most from one opponent:** {gain} from former members, of {total} in all this season", gain=gain, total=total
    )


def _record(profile: Profile) -> list[Words]:
    rated = [each for each in profile.against_members if each.is_rated]
    unrated = [each for each in profile.against_members if not each.is_rated]
    # Translators: the score is wins and losses in unrated matches, such as 7–3.
    last: list[Words] = [say("**Unrated:** {score}", score=_score(unrated))] if unrated else []
    if not rated:
        return last
    run, best = streaks(rated)
    overall = [
        # Translators: the score is wins and losses in rated matches, such as 7–3.
        say("**Rated, all seasons:** {score}", score=_score(rated)),
        plural("{count} gammon won", "{count} gammons won", sum(each.gammons for each in rated)),
    ]
    streak = [
        # Translators: how many rated matches in a row.
        plural("**Rated streak:** won the last {count}", "**Rated streak:** won the last {count}", run)
        if run > 0
        else plural("**Rated streak:** lost the last {count}", "**Rated streak:** lost the last {count}", -run),
        # Translators: the longest run of wins.
        plural("best {count} win", "best {count} wins", best),
    ]
    return [joined(" · ", overall), joined(" · ", streak), *last]


def _earlier(season: SeasonRecord, standing: Standing) -> Text:
    rating = f"{standing.shown_points}{'' if standing.is_ranked else '?'}"
    return laid_out("{} {} ({}–{})", season_name(season), rating, standing.wins, standing.losses)


def _against(rival: Someone, played: list[Result]) -> Text:
    rated, unrated = ([each for each in played if each.is_rated == wanted] for wanted in (True, False))
    score: Words = _score(rated)
    if rated and unrated:
        # Translators: both are wins and losses against one opponent, such as 7–3.
        score = say("{rated} (unrated {unrated})", rated=score, unrated=_score(unrated))
    elif unrated:
        # Translators: wins and losses against one opponent, such as 7–3, all in unrated matches.
        score = say("{score} unrated", score=_score(unrated))
    return laid_out("{} {}", name(rival), score)


def _skill(profile: Profile) -> list[Words | None]:
    graded = profile.graded
    recent, earlier = graded[:_TREND_MATCHES], graded[_TREND_MATCHES : 2 * _TREND_MATCHES]
    if (now := pr_over(recent)) is None:
        return []
    pr = plural(
        "**PR:** {pr} over {count} recent match",
        "**PR:** {pr} over {count} recent matches",
        len(recent),
        pr=Number(now, 1),
    )
    luck = signed(sum(each.luck or 0 for each in graded) / len(graded), 2)
    return [
        joined(", ", [pr, _trend(now, pr_over(earlier))]),
        say("**Luck:** {luck} in equity, in an average match", luck=luck),
        _weaknesses(graded),
    ]


def _trend(now: float, before: float | None) -> Text | None:
    if before is None:
        return None
    if now <= before:
        # Translators: follows "PR: 6.1 over 10 recent matches,". The argument is the PR of the matches before those.
        return say("better than {pr} before", pr=Number(before, 1))
    # Translators: follows "PR: 6.1 over 10 recent matches,". The argument is the PR of the matches before those.
    return say("worse than {pr} before", pr=Number(before, 1))


def _weaknesses(graded: list[Result]) -> Words | None:
    if not (shares := weaknesses(graded)):
        return None
    topics = [laid_out("{} {}", topic.label, Percent(share)) for topic, share in shares if round(100 * share)]
    # Translators: the kinds of decision in which a player errs most, as in "cube 40%, race 25%".
    losses = say("**Loses most in:** {topics}", topics=_commas(topics))
    return joined(" · ", [losses, Typed(f"/practice kind:{shares[0][0].value}")])


def _score(played: list[Result]) -> str:
    return "–".join(map(str, tally(played)))


def _line(encounter: Encounter) -> Text:
    result, opponent = encounter.result, name(encounter.opponent)
    match, ago = say("Match {number}", number=result.match_id), when(result.finished_at)
    if encounter.channel_id:  # An imported one has none.
        match = laid_out("[{}]({})", match, jump(encounter.home, encounter.channel_id, encounter.message_id))
    parts = [
        # Translators: in a list of one player's matches, after "Match 12:". The time is like "3 days ago".
        say("beat {opponent} {time_ago}", opponent=opponent, time_ago=ago)
        if result.won
        # Translators: in a list of one player's matches, after "Match 12:". The time is like "3 days ago".
        else say("lost to {opponent} {time_ago}", opponent=opponent, time_ago=ago),
        None if result.is_rated else say_as("a match", "unrated"),
        # Translators: it was played elsewhere, and only its result was entered.
        say_as("a match", "reported") if result.reported else None,
    ]
    return laid_out("- {}", labelled(match, joined(" · ", parts)))
