"""One page of a server's ranking."""

from dataclasses import replace

from bot.chat.messages import routes
from bot.chat.messages.words import name, season_name, when
from bot.chat.transport.post import Button, Post
from bot.club.standings.leaderboard import Page, RankedPlayer
from bot.club.standings.skill import FEWEST_DECISIONS, RECENT_MATCHES
from bot.model.standings import PROVISIONAL_MATCHES, PROVISIONAL_OPPONENTS, Order
from engine.text import say

_SKILL_RULE = f"PR over the last {RECENT_MATCHES} rated matches, given {FEWEST_DECISIONS} decisions; lower is better"
_PROVISIONAL_RULE = (
    f"? provisional, and listed last: under {PROVISIONAL_MATCHES} matches or {PROVISIONAL_OPPONENTS} opponents"
)
_LIVE_TABLE_TITLE = "### 📌 Leaderboard"


def post(page: Page, owner_id: int) -> Post:
    if not page.places:
        season = f" in {season_name(page.season)}" if page.latest_season > 1 else " here yet"
        if page.order is Order.SKILL:
            return Post(f"Nobody has a skill ranking{season}. It is {_SKILL_RULE}.")
        return Post(f"Nobody has finished a rated match{season}. `/challenge` starts one.")
    title = "### 🏆 Leaderboard" + ("" if page.order is Order.RATING else f" by {page.order.value}")
    return _table(page, owner_id, title, [] if page.own else ["you are not on this table"])


def live_table(page: Page) -> Post:
    """It is nobody's own, so whoever turns a page gets a copy."""
    notes = ["redrawn after results"] if page.places else ["nobody has a rated result yet: `/challenge` starts a match"]
    return replace(_table(page, 0, _LIVE_TABLE_TITLE, notes), name="leaderboard")


def live_table_gone(channel_id: int | None) -> Post:
    return Post(f"The leaderboard has moved to <#{channel_id}>." if channel_id else "This leaderboard was taken down.")


def _table(page: Page, owner_id: int, title: str, last_notes: list[str]) -> Post:
    season = page.season
    lines = [title + (f" · {season_name(season)}" if page.latest_season > 1 or season.plan.name else "")]
    if season.champion:
        lines.append(f"Champion: {name(season.champion)}")
    elif season.plan.ends_at and season.number == page.latest_season:
        lines.append(f"The season ends {when(season.plan.ends_at)}.")
    lines += [_line(place, page) for place in page.places]
    if page.own and page.own not in page.places:
        lines += ["…", _line(page.own, page)]
    notes = ["👥 different opponents"] if page.places else []
    if page.order is Order.SKILL:
        notes.append(_SKILL_RULE)
    elif any(place.is_provisional for place in filter(None, [*page.places, page.own])):
        notes.append(_PROVISIONAL_RULE)
    table = (owner_id, list(Order).index(page.order), season.number)
    buttons = [
        Button(say("Previous"), routes.LEADERBOARD(*table, page.number - 1), disabled=not page.number),
        Button(say("Next"), routes.LEADERBOARD(*table, page.number + 1), disabled=not page.has_more),
    ]
    footer = f"-# {' · '.join(notes + last_notes)}"
    return Post("\n".join(lines), footer=footer, rows=[buttons] if page.number or page.has_more else [])


def _line(place: RankedPlayer, page: Page) -> str:
    standing = place.standing
    figure = f"{standing.shown_points}{'?' if place.is_provisional else ''}"
    if page.order is Order.SKILL:
        figure = f"PR {standing.pr:.1f}"
    record = f"{standing.wins} W {standing.losses} L · 👥{page.opponents.get(place.player.id, 0)}"
    return f"`{place.rank:>2}` {name(place.player)} · {figure} · {record}{' ◀' if place == page.own else ''}"
