"""One page of a server's ranking."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.words import name, season_name, small, when
from bot.chat.transport.post import Button, Post
from bot.club.standings.leaderboard import Page, RankedPlayer
from bot.club.standings.skill import FEWEST_DECISIONS, RECENT_MATCHES
from bot.model.standings import PROVISIONAL_MATCHES, PROVISIONAL_OPPONENTS, Order
from engine.text import Number, Text, Words, joined, laid_out, lines, say, sentences

# Translators: small print under the leaderboard. It is always 20 matches and 100 decisions.
_SKILL_RULE = say(
    "PR over the last {matches} rated matches, given {decisions} decisions; lower is better",
    matches=RECENT_MATCHES,
    decisions=FEWEST_DECISIONS,
)
# Translators: explains the question mark after a rating. It is always 10 matches and 3 opponents.
_PROVISIONAL_RULE = say(
    "? provisional, and listed last: under {matches} matches or {opponents} opponents",
    matches=PROVISIONAL_MATCHES,
    opponents=PROVISIONAL_OPPONENTS,
)
_TITLES = {
    Order.RATING: say("Leaderboard"),
    Order.WINS: say("Leaderboard by wins"),
    Order.SKILL: say("Leaderboard by skill"),
}


def post(page: Page, owner_id: int) -> Post:
    if not page.places:
        return Post(_nobody_skilled(page) if page.order is Order.SKILL else _nobody_rated(page))
    title = laid_out("### 🏆 {}", _TITLES[page.order])
    # Translators: small print under the leaderboard, which is the table.
    return _table(page, owner_id, title, None if page.own else say("you are not on this table"))


def live_table(page: Page) -> Post:
    """It is nobody's own, so whoever turns a page gets a copy."""
    note = (
        # Translators: small print under a leaderboard that keeps itself up to date.
        say("redrawn after results")
        if page.places
        else say("nobody has a rated result yet: `/challenge` starts a match")
    )
    return replace(_table(page, 0, laid_out("### 📌 {}", _TITLES[Order.RATING]), note), name="leaderboard")


def live_table_gone(channel_id: int | None) -> Post:
    if channel_id:
        return Post(say("The leaderboard has moved to {channel}.", channel=f"<#{channel_id}>"))
    return Post(say("This leaderboard was taken down."))


def _nobody_skilled(page: Page) -> Words:
    if page.latest_season == 1:
        nobody = say("Nobody has a skill ranking here yet.")
    elif page.season.plan.name:
        # Translators: the season is a name that an admin gave it, such as "Spring 2027".
        nobody = say("Nobody has a skill ranking in {season}.", season=season_name(page.season))
    else:
        nobody = say("Nobody has a skill ranking in season {number}.", number=page.season.number)
    # Translators: "it" is the skill ranking. It is always 20 matches and 100 decisions.
    rule = say(
        "It is PR over the last {matches} rated matches, given {decisions} decisions; lower is better.",
        matches=RECENT_MATCHES,
        decisions=FEWEST_DECISIONS,
    )
    return sentences(nobody, rule)


def _nobody_rated(page: Page) -> Text:
    if page.latest_season == 1:
        return say("Nobody has finished a rated match here yet. `/challenge` starts one.")
    if page.season.plan.name:
        called = season_name(page.season)
        # Translators: the season is a name that an admin gave it, such as "Spring 2027".
        return say("Nobody has finished a rated match in {season}. `/challenge` starts one.", season=called)
    number = page.season.number
    return say("Nobody has finished a rated match in season {number}. `/challenge` starts one.", number=number)


def _table(page: Page, owner_id: int, title: Text, last_note: Text | None) -> Post:
    season = page.season
    text = [joined(" · ", [title, season_name(season) if page.latest_season > 1 or season.plan.name else None])]
    if season.champion:
        text.append(say("Champion: {name}", name=name(season.champion)))
    elif season.plan.ends_at and season.number == page.latest_season:
        # Translators: the argument is like "in 3 months".
        text.append(say("The season ends {in_time}.", in_time=when(season.plan.ends_at)))
    text += [_line(place, page) for place in page.places]
    if page.own and page.own not in page.places:
        text += ["…", _line(page.own, page)]
    # Translators: explains the sign beside the number of opponents whom a player has met.
    notes = [laid_out("👥 {}", say("different opponents"))] if page.places else []
    if page.order is Order.SKILL:
        notes.append(_SKILL_RULE)
    elif any(place.is_provisional for place in filter(None, [*page.places, page.own])):
        notes.append(_PROVISIONAL_RULE)
    table = (owner_id, list(Order).index(page.order), season.number)
    buttons = [
        Button(say("Previous"), routes.LEADERBOARD(*table, page.number - 1), disabled=not page.number),
        Button(say("Next"), routes.LEADERBOARD(*table, page.number + 1), disabled=not page.has_more),
    ]
    footer = small(joined(" · ", [*notes, last_note]))
    return Post(lines(*text), footer=footer, rows=[buttons] if page.number or page.has_more else [])


def _line(place: RankedPlayer, page: Page) -> Words:
    standing = place.standing
    figure: Words = f"{standing.shown_points}{'?' if place.is_provisional else ''}"
    if page.order is Order.SKILL:
        figure = laid_out("PR {}", Number(standing.pr or 0, 1))
    parts = [
        laid_out("`{}` {}", f"{place.rank:>2}", name(place.player)),
        figure,
        # Translators: wins and losses in a row of the leaderboard. A letter or two for each, as in sports tables.
        say("{wins} W {losses} L", wins=standing.wins, losses=standing.losses),
        f"👥{page.opponents.get(place.player.id, 0)}{' ◀' if place == page.own else ''}",
    ]
    return joined(" · ", parts)
